#include "server/http/web_client.hpp"

#include <curl/curl.h>
#include <fmt/format.h>

#include "protocol/address/address.hpp"
#include "shared/core/c_library.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

constexpr long kConnectSeconds = 10;

struct Transfer {
  const WebQuestion& question;
  WebAnswer answer;
};

std::size_t take_answer(char* data, std::size_t /*one*/, std::size_t size, void* context) {
  Transfer& transfer = *static_cast<Transfer*>(context);
  transfer.answer.body.append(data, size);
  return transfer.answer.body.size() <= transfer.question.max_answer_bytes ? size : 0;
}

// The library calls this at least once a second.
int should_give_up(void* context, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
  return static_cast<Transfer*>(context)->question.stop.stop_requested() ? 1 : 0;
}

void describe_request(CURL* curl, const WebQuestion& question) {
  if (question.method == "HEAD") curl_easy_setopt(curl, CURLOPT_NOBODY, 1L);
  if (question.method == "HEAD" || question.method == "GET") return;
  curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, question.method.c_str());
  curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE,
                   static_cast<curl_off_t>(question.body.size()));
  curl_easy_setopt(curl, CURLOPT_POSTFIELDS,
                   question.body.empty() ? "" : text_of(question.body).data());
}

std::string_view web_failure_text(CURLcode failure) {
  switch (failure) {
    case CURLE_COULDNT_RESOLVE_PROXY:
    case CURLE_COULDNT_RESOLVE_HOST:
    case CURLE_COULDNT_CONNECT: return "it cannot be reached";
    case CURLE_OPERATION_TIMEDOUT:
    case CURLE_ABORTED_BY_CALLBACK: return "it did not answer in time";
    case CURLE_SSL_CONNECT_ERROR: return "the TLS handshake failed";
    case CURLE_SSL_CACERT_BADFILE:
    case CURLE_PEER_FAILED_VERIFICATION: return "its certificate is not trusted";
    case CURLE_WRITE_ERROR: return "its answer is too long";
    default: return "the connection broke";
  }
}

}  // namespace

Result<WebClient> WebClient::for_url(std::string_view url) {
  const Error wrong{fmt::format("'{}' is not http[s]://HOST[:PORT][/PREFIX]", printable(url)),
                    ErrorKind::usage};
  if (!url.starts_with("http://") && !url.starts_with("https://")) return wrong;
  if (url.find_first_of(" ?#@") != std::string_view::npos) return wrong;
  const std::string_view after_scheme = url.substr(url.find('/') + 2);
  const Result<HostPort> server = HostPort::parse(after_scheme.substr(0, after_scheme.find('/')));
  if (!server) return wrong;
  while (url.ends_with('/')) url.remove_suffix(1);
  return WebClient{std::string{url}, *server};
}

Result<WebAnswer> WebClient::ask(const WebQuestion& question) const {
  static const CURLcode started = curl_global_init(CURL_GLOBAL_DEFAULT);
  const Owned<curl_slist, curl_slist_free_all> headers{
      curl_slist_append(nullptr, ("Content-Type: " + question.content_type).c_str())};
  const Owned<CURL, curl_easy_cleanup> handle{curl_easy_init()};
  CURL* curl = handle.get();
  if (started != CURLE_OK || curl == nullptr) return Error{"libcurl cannot start"};

  Transfer transfer{question};
  describe_request(curl, question);
  curl_easy_setopt(curl, CURLOPT_URL, (url_ + question.path).c_str());
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers.get());
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, kConnectSeconds);
  curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, static_cast<long>(question.patience.count()));
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, take_answer);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &transfer);
  curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, should_give_up);
  curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &transfer);
  curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
  if (server_.is_loopback()) curl_easy_setopt(curl, CURLOPT_PROXY, "");
  if (const char* file = std::getenv("SSL_CERT_FILE")) curl_easy_setopt(curl, CURLOPT_CAINFO, file);

  if (const CURLcode failure = curl_easy_perform(curl); failure != CURLE_OK) {
    return Error{std::string{web_failure_text(failure)}};
  }
  long status = 0;
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
  transfer.answer.status = static_cast<int>(status);
  return std::move(transfer.answer);
}

}  // namespace tutti
