#include "protocol/terminal/progress_bar.hpp"
#include "server/apps/tuttictl/data_argument.hpp"
#include "server/apps/tuttictl/moderator.hpp"
#include "server/apps/tuttictl/store_report.hpp"
#include "server/apps/tuttictl/subcommand.hpp"
#include "server/store/folders.hpp"
#include "shared/core/key_pair.hpp"

// The commands that guard and mend a data folder.
namespace tutti {
namespace {

// With neither a database nor an audit log left, the folder's own keys are all there is to go by.
Status trust_key_files_if_none_is_known(Store& store, const std::string& who) {
  const Result<std::vector<WitnessKey>> known = witness_keys(store);
  if (!known) return known.error();
  if (!known->empty()) return Ok{};
  const Result<std::vector<std::filesystem::path>> files = files_in(store.data_dir());
  if (!files) return files.error();
  for (const std::filesystem::path& file : *files) {
    if (file.extension() != ".key") continue;
    const Result<KeyPair> key = KeyPair::load_or_create(file);
    if (!key) return key.error();
    const Result<Decision> trusted =
        trust_key(store, key->public_key(), {who, "found in " + file.filename().string()});
    if (!trusted) return trusted.error();
  }
  return Ok{};
}

Status run_rebuild(Store& store, const ModeratorFlags& flags) {
  if (Status sound = store.check_integrity(); !sound) return sound;
  if (Status trusted = trust_key_files_if_none_is_known(store, flags.author.who); !trusted) {
    return trusted;
  }
  ProgressBar bar{"rebuilding"};
  const Result<ScanReport> scan = rebuild(store, [&](double share) {
    bar.show(share);
    return true;
  });
  bar.clear();
  if (Status printed = print_scan(scan, flags.json); !printed || scan->refused.empty()) {
    return printed;
  }
  return Error{"the boards are rebuilt without the replays that were refused"};
}

void describe_rebuild(Command command) {
  command.examples({"tuttictl rebuild --data /var/lib/tutti"});
  ModeratorCommand{command}.creating().does(run_rebuild);
}

void describe_backup(Command command) {
  command.examples({"tuttictl backup /var/backups/tutti/monday"});
  ModeratorCommand{command}
      .subject("folder", "FOLDER", "Where the copy goes: a new or an empty folder")
      .does([](Store& store, const ModeratorFlags& flags) {
        return print_copy(back_up(store, flags.subject), flags.subject, flags.json);
      });
}

void describe_restore(Command command) {
  const auto flags = std::make_shared<ModeratorFlags>();
  command.option("backup", "FOLDER", flags->subject, "A backup");
  data_option(command, flags->data);
  command.flag("--json", flags->json, "Print the result as JSON");
  command.examples({"tuttictl restore /var/backups/tutti/monday --data /var/lib/tutti"});
  command.action([flags] {
    const Status done =
        print_copy(restore_backup(flags->subject, flags->data), flags->data, flags->json);
    return done ? ExitStatus::fine : report(done.error());
  });
}

const Subcommand kRebuildCommand{"rebuild",
                                 "Draws the boards again from the replays, keeping every decision.",
                                 describe_rebuild};
const Subcommand kBackupCommand{"backup", "Copies a data folder, whether or not its server runs.",
                                describe_backup};
const Subcommand kRestoreCommand{
    "restore", "Checks a backup and copies it to an empty data folder.", describe_restore};

}  // namespace
}  // namespace tutti
