#include "server/community/centre/member_records.hpp"

#include "server/host/board_answers.hpp"
#include "server/records/reports.hpp"
#include "server/records/shared_strikes.hpp"

namespace tutti {
namespace {

std::optional<RecordsQuery> records_query_in(ByteView message) {
  const Result<ClientMessage> decoded = decode_client_message(message);
  if (!decoded) return std::nullopt;
  return std::visit(
      [](const auto& body) -> std::optional<RecordsQuery> {
        if constexpr (requires { RecordsQuery{body}; }) return body;
        return std::nullopt;
      },
      *decoded);
}

}  // namespace

Result<CentreReply> answer_from_records(const std::filesystem::path& data_dir,
                                        const RelayedQuestion& question) {
  const std::optional<RecordsQuery> query = records_query_in(question.message);
  if (!query) return Error{"it holds no question about the boards", ErrorKind::usage};
  Result<Store> store = Store::open(data_dir, Store::IfMissing::refuse);
  if (!store) return store.error();

  // Nothing proves who is asking, so they are given no file that only its own players may have.
  const PublicKey asker =
      std::holds_alternative<WantRunChunk>(*query) ? PublicKey{} : question.asker;
  const Result<RecordsAnswer> answer = answer_from_records(*store, asker, *query);
  if (!answer && answer.error().kind != ErrorKind::refused)
    return Error{answer.error().message, ErrorKind::unreadable};
  const ServerMessage message =
      answer ? std::visit([](const auto& body) { return ServerMessage{body}; }, *answer)
             : Refusal{RefusalScope::records, answer.error().message};
  return CentreReply{ForPlayers{{encode_server_message(message)}}};
}

Result<CentreReply> ranks_from_records(const std::filesystem::path& data_dir,
                                       const MatchId& match) {
  Result<Store> store = Store::open(data_dir, Store::IfMissing::refuse);
  const Result<std::vector<Placing>> placings = store ? placings_of(*store, match) : store.error();
  if (!placings) return placings.error();
  ForPlayers ranks;
  for (const Placing& placing : *placings)
    ranks.messages.push_back(encode_server_message(run_rank_of(match, placing)));
  return CentreReply{std::move(ranks)};
}

Result<CentreReply> record_report(const std::filesystem::path& data_dir, const PassedReport& passed,
                                  const PublicKey& signer) {
  Result<Store> store = Store::open(data_dir, Store::IfMissing::refuse);
  const Status kept =
      store ? keep_report(*store, {passed.number, signer.hex(), passed.server_name, passed.report})
            : store.error();
  if (!kept) return kept.error();
  return CentreReply{};
}

Result<CentreReply> record_rulings(const std::filesystem::path& data_dir, const Rulings& rulings,
                                   const PublicKey& identity, const PublicKey& signer) {
  Result<Store> store = Store::open(data_dir, Store::IfMissing::refuse);
  if (!store) return store.error();
  Ruled ruled;
  for (const Ruling& ruling : rulings.rulings) {
    const Status followed = follow_ruling(
        *store,
        {ruling.number, {ruling.match, ruling.slot}, ruling.is_struck, {ruling.who, ruling.reason}},
        identity, signer);
    if (followed) continue;
    if (followed.error().kind == ErrorKind::unreadable) return followed.error();
    ruled.objections.push_back(followed.error().message);
  }
  return CentreReply{std::move(ruled)};
}

}  // namespace tutti
