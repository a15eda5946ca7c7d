#pragma once

#include "server/records/moderation.hpp"

// How a strike on a member of a community reaches its centre.
namespace tutti {

// The latest entry of a member's audit log about one run.
struct RunRuling {
  std::int64_t number = 0;
  RunId run;
  bool is_struck = false;
  Author author;
};

// On a member: up to `limit` of those after the entry `after`, the oldest first, about public runs
// that were ever struck. It stops before one whose match has yet to be published.
Result<std::vector<RunRuling>> rulings_to_pass_on(Store& store, std::int64_t after, int limit);

// At a centre: strikes the run, or undoes that member's own strikes of it. It refuses a run that
// neither key witnessed. A ruling that comes again changes nothing, so the centre's moderators have
// the last word.
Status follow_ruling(Store& store, const RunRuling& ruling, const PublicKey& identity,
                     const PublicKey& signer);

}  // namespace tutti
