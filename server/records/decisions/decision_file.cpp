#include "server/records/decision_file.hpp"

#include <fstream>

#include <fmt/format.h>

#include "protocol/address/address_range.hpp"
#include "server/records/boards/entries.hpp"
#include "server/records/database/database.hpp"
#include "server/records/decisions/audit_entries.hpp"
#include "server/records/records.hpp"
#include "shared/core/lines.hpp"
#include "shared/system/files.hpp"

namespace tutti {
namespace {

constexpr std::size_t kMaxDecisionFileBytes = std::size_t{1} << 30;
constexpr int kDecisionColumns = 9;
// No field can hold a tab or a line break: texts are made printable before they are stored.
constexpr std::string_view kDecisionHeading =
    "number\ttopic\taction\tsubject\twho\tat\tuntil\tundoes\treason";

constexpr std::string_view kByteOrderMark = "\uFEFF";

struct DecisionLine {
  std::string_view number, topic, action, subject, who, at, until, undoes, reason;
};

DecisionLine split_decision_line(std::string_view line) {
  const auto fields = std::ranges::count(line, '\t') + 1;
  if (fields < kDecisionColumns) throw DatabaseFailure{"a field is missing"};
  if (fields > kDecisionColumns) throw DatabaseFailure{"it has too many fields"};
  const auto next = [&] { return take_until('\t', line); };
  return {next(), next(), next(), next(), next(), next(), next(), next(), next()};
}

std::int64_t last_number_in(Database& database) {
  return *database.value<std::int64_t>("SELECT ifnull(max(number), 0) FROM decisions");
}

bool is_whole_within(std::string_view text, std::int64_t min, std::int64_t max) {
  const std::optional<std::int64_t> number = parse_whole(text);
  return number && *number >= min && *number <= max;
}

// Subjects are compared as text, so only our own spelling of each will do.
bool suits_its_topic(const DecisionLine& line) {
  const auto is_either = [&](std::string_view one, std::string_view other) {
    return line.action == one || line.action == other || line.action == "undo";
  };
  const std::optional<PublicKey> key = PublicKey::parse(line.subject);
  const bool is_key = key && key->hex() == line.subject;
  if (line.topic == "note") {  // Whatever has a colon and no space could be a run.
    const bool is_worded =
        is_key || line.subject == "server" || line.subject.find(' ') != std::string_view::npos;
    return is_name_of_a_note(line.action) && is_worded && line.subject == printable(line.subject);
  }
  if (line.topic == "trust") return is_either("trust", "withdraw") && is_key;
  if (line.topic == "purge") {
    const std::optional<BoardId> board = BoardId::parse(line.subject);
    return (line.action == "purge" || line.action == "undo") &&
           (is_key || (board && board->hex() == line.subject));
  }
  if (line.topic == "ban") {
    const Result<AddressRange> range = AddressRange::parse(line.subject);
    return is_either("ban", "unban") && (is_key || (range && range->text() == line.subject));
  }
  std::string_view slot = line.subject;
  const std::optional<MatchId> match = MatchId::parse(take_until(':', slot));
  return line.topic == "run" && is_either("clear", "strike") && match &&
         line.subject == fmt::format("{}:{}", match->hex(), parse_whole(slot).value_or(0));
}

// The table only grows, so a row that made no sense could never be taken out again.
void check_decision_line(Database& database, const DecisionLine& line) {
  constexpr UnixTime kEndOfYear9999 = 253'402'300'799;
  constexpr std::int64_t kLargestGap = 1'000'000;
  if (!is_whole_within(line.number, 1, last_number_in(database) + kLargestGap)) {
    throw DatabaseFailure{"it does not begin with a decision's number"};
  }
  if (!is_whole_within(line.at, 0, kEndOfYear9999) ||
      !(line.until.empty() || is_whole_within(line.until, 0, kEndOfYear9999))) {
    throw DatabaseFailure{"a time is not in seconds since 1970"};
  }
  if (!suits_its_topic(line))
    throw DatabaseFailure{"its action or subject does not suit its topic"};
  if (line.action != "undo" && line.undoes.empty()) return;
  const auto undone = database.value<std::string>(
      "SELECT subject FROM decisions WHERE number = ? AND topic = ? AND action != 'undo'",
      parse_whole(line.undoes).value_or(0), line.topic);
  if (line.action != "undo" || undone != line.subject) {
    throw DatabaseFailure{"it does not undo an earlier decision on its subject"};
  }
}

void insert_decision_line(Database& database, const DecisionLine& line) {
  check_decision_line(database, line);
  database.run(
      "INSERT INTO decisions (number, topic, action, subject, who, at, until, undoes, reason) "
      "VALUES (?, ?, ?, ?, ?, ?, nullif(?, ''), nullif(?, ''), ?) ON CONFLICT (number) DO NOTHING",
      line.number, line.topic, line.action, line.subject, printable(line.who), line.at, line.until,
      line.undoes, printable(line.reason));
}

Status insert_decision_lines(Database& database, const std::filesystem::path& file) {
  const Result<Bytes> content = read_file(file, kMaxDecisionFileBytes);
  if (!content) return content.error();
  std::string_view lines = text_of(*content);
  if (lines.starts_with(kByteOrderMark)) lines.remove_prefix(kByteOrderMark.size());
  for (int number = 1; !lines.empty(); ++number) {
    const std::string_view line = take_until('\n', lines);
    if (line.empty() || line == kDecisionHeading) continue;
    try {
      insert_decision_line(database, split_decision_line(line));
    } catch (const DatabaseFailure& failure) {
      return Error{fmt::format("cannot recover the decision at {}:{}: {}", printable(file.string()),
                               number, failure.what()),
                   ErrorKind::unreadable};
    }
  }
  return Ok{};
}

// It reads only the file's end, since every new connection asks. Nothing if that is no decision.
std::optional<std::int64_t> last_number_in(const std::filesystem::path& file) {
  constexpr std::streamoff kLongerThanALine = 4096;
  std::ifstream in{file, std::ios::ate};
  in.seekg(std::max<std::streamoff>(in.tellg() - kLongerThanALine, 0));
  std::optional<std::int64_t> last = 0;
  for (std::string text; std::getline(in, text);) {
    if (std::string_view line = trimmed(text); !line.empty() && !line.ends_with(kDecisionHeading)) {
      last = parse_whole(take_until('\t', line));
    }
  }
  return last;
}

}  // namespace

Status write_decision_file(Store& store) {
  std::string text = std::string{kDecisionHeading} + '\n';
  Statement row = database_of(store).query(
      "SELECT number, topic, action, subject, who, at, until, undoes, reason FROM decisions "
      "ORDER BY number");
  while (row.step()) {
    for (int column = 1; column <= kDecisionColumns; ++column) {
      text += row.take<std::string>() + (column < kDecisionColumns ? '\t' : '\n');
    }
  }
  return write_file(store.data_dir() / kDecisionFile, bytes_of(text));
}

Status recover_decisions(Store& store) {
  Database& database = database_of(store);
  const std::filesystem::path file = store.data_dir() / kDecisionFile;
  if (std::error_code ignored; !std::filesystem::exists(file, ignored)) return Ok{};
  const auto is_behind = [&]() -> Result<bool> {
    const std::int64_t last = last_number_in(database);
    return last == 0 || last < last_number_in(file).value_or(INT64_MAX);
  };
  const Result<bool> was_behind = database.read(is_behind);
  if (!was_behind) return was_behind.error();
  if (!*was_behind) return Ok{};
  return database.write([&]() -> Status {
    if (!*is_behind()) return Ok{};
    if (Status taken = insert_decision_lines(database, file); !taken) return taken;
    for (const std::string& board : database.column<std::string>("SELECT id FROM boards")) {
      refresh_entries(database, RunsOf::board, board);
    }
    return Ok{};
  });
}

Status reconcile_decisions(Store& store) {
  const std::filesystem::path file = store.data_dir() / kDecisionFile;
  return database_of(store).write([&]() -> Status {
    if (std::error_code ignored; std::filesystem::exists(file, ignored)) {
      if (Status taken = insert_decision_lines(database_of(store), file); !taken) return taken;
    }
    return write_decision_file(store);
  });
}

}  // namespace tutti
