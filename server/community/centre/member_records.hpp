#pragma once

#include <filesystem>

#include "protocol/messages/member_messages.hpp"

namespace tutti {

// What a member asks of its centre's records. Each of these blocks on the disk.

Result<CentreReply> answer_from_records(const std::filesystem::path& data_dir,
                                        const RelayedQuestion& question);
Result<CentreReply> ranks_from_records(const std::filesystem::path& data_dir, const MatchId& match);
Result<CentreReply> record_rulings(const std::filesystem::path& data_dir, const Rulings& rulings,
                                   const PublicKey& identity, const PublicKey& signer);
Result<CentreReply> record_report(const std::filesystem::path& data_dir, const PassedReport& passed,
                                  const PublicKey& signer);

}  // namespace tutti
