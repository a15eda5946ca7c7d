#include <fmt/format.h>

#include "server/ctl/data_argument.hpp"
#include "server/ctl/records/moderator.hpp"
#include "server/ctl/records/store_report.hpp"
#include "server/ctl/subcommand.hpp"
#include "shared/core/key_pair.hpp"
#include "shared/core/text.hpp"
#include "shared/system/folders.hpp"
#include "shared/system/key_file.hpp"
#include "shared/system/progress_bar.hpp"
#include "shared/system/typed_path.hpp"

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
    const Result<KeyPair> key = load_or_create_key(file);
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
  ProgressBar bar{"rebuilding", ProgressBar::Otherwise::lines};
  const Result<ScanReport> scan = rebuild(store, [&](double share) {
    bar.show(share);
    return true;
  });
  bar.clear();
  if (Status printed = print_scan(scan, flags.json); !printed || scan->refused.empty()) {
    return printed;
  }
  return Error{"the boards are rebuilt, but some replays were refused"};
}

void describe_rebuild(Command command) {
  command.examples({"tuttictl rebuild --data /var/lib/tutti"});
  ModeratorCommand{command}.creating().does(run_rebuild);
}

void describe_backup(Command command) {
  command.examples({"tuttictl backup /var/backups/tutti/monday"});
  ModeratorCommand{command}
      .subject("folder", "FOLDER", "Where the copy goes: a new or an empty folder")
      .does([](Store& store, const ModeratorFlags& flags) -> Status {
        const Result<std::filesystem::path> folder = path_as_typed(flags.subject);
        if (!folder) return folder.error();
        return print_copy(back_up(store, *folder), folder->string(), flags.json);
      });
}

void describe_restore(Command command) {
  const auto flags = std::make_shared<ModeratorFlags>();
  command.path_option("backup", "FOLDER", flags->subject, "A backup");
  data_option(command, flags->data);
  command.flag("--json", flags->json, "Print the result as JSON");
  command.examples({"tuttictl restore /var/backups/tutti/monday --data /var/lib/tutti"});
  command.action([flags] {
    const Status done =
        print_copy(restore_backup(flags->subject, flags->data), flags->data, flags->json);
    return done ? ExitStatus::fine : report(done.error());
  });
}

Result<KeyPair> make_identity(const std::filesystem::path& data_dir) {
  std::error_code ignored;
  if (!std::filesystem::is_directory(data_dir, ignored)) {
    return Error{printable(data_dir.string()) + " is not a folder", ErrorKind::unreadable};
  }
  const std::filesystem::path file = data_dir / kIdentityKeyFile;
  if (std::filesystem::exists(std::filesystem::symlink_status(file, ignored))) {
    return Error{printable(file.string()) + " is there already; to replace it, delete it first"};
  }
  return load_or_create_key(file);
}

void describe_new_identity(Command command) {
  const auto flags = std::make_shared<ModeratorFlags>();
  data_option(command, flags->data);
  command.flag("--json", flags->json, "Print the result as JSON");
  command.examples({"tuttictl new-identity --data /var/lib/tutti"});
  command.action([flags] {
    const Result<KeyPair> identity = make_identity(flags->data);
    if (!identity) return report(identity.error());
    const std::string key = identity->public_key().hex();
    if (flags->json) {
      fmt::print("{{\"identity\":\"{}\"}}\n", key);
    } else {
      fmt::print("the identity is {} from the next start; each player must accept it\n", key);
    }
    return ExitStatus::fine;
  });
}

const Subcommand kNewIdentityCommand{"new-identity",
                                     "Makes a server's key anew after it was lost or leaked.",
                                     describe_new_identity};
const Subcommand kRebuildCommand{"rebuild",
                                 "Draws the boards again from the replays, keeping every decision.",
                                 describe_rebuild};
const Subcommand kBackupCommand{"backup", "Copies a data folder, whether or not its server runs.",
                                describe_backup};
const Subcommand kRestoreCommand{
    "restore", "Checks a backup and copies it to an empty data folder.", describe_restore};

}  // namespace
}  // namespace tutti
