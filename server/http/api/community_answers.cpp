// The list of a community's servers, and what its members post.
#include "server/http/api/answers.hpp"
#include "server/http/api/asking.hpp"
#include "server/http/transport/content_coding.hpp"

namespace tutti {
namespace {

CommunityService& community_of(const ApiContext& context) {
  if (context.community != nullptr) return *context.community;
  throw Refused{HttpStatus::not_found, "This server belongs to no community."};
}

}  // namespace

std::shared_ptr<const std::string> GzipMemo::of(const std::shared_ptr<const std::string>& text) {
  const std::scoped_lock lock{mutex_};
  if (std::exchange(text_, text) != text)
    gzipped_ = std::make_shared<const std::string>(gzipped(*text));
  return gzipped_;
}

namespace answers {

WebReply servers(ApiContext& context, const WebRequest& request) {
  const Turn turn{context.queries};
  const Result<HostPort> asked = HostPort::parse(request.host);
  const auto list = community_of(context).servers_as_json(asked ? asked->host : "localhost");
  if (!list)
    throw Refused{HttpStatus::not_found, "There is no list here: " + list.error().message + "."};
  return {.body = **list, .gzipped_body = context.server_list.of(*list)};
}

WebReply member(ApiContext& context, const WebRequest& request) {
  const Turn turn{context.members};
  const Result<Bytes> answer =
      community_of(context).answer_member(request.body, caller_of(context, request));
  if (answer)
    return {.content_type = "application/octet-stream", .body = std::string{text_of(*answer)}};
  const Error& why = answer.error();
  if (why.kind == ErrorKind::unreadable) throw storage_failure(why);
  throw Refused{why.kind == ErrorKind::usage ? HttpStatus::bad_request : HttpStatus::forbidden,
                "The message is refused: " + why.message + "."};
}

}  // namespace answers

}  // namespace tutti
