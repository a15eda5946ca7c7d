#include "server/store/decision_file.hpp"

#include <fstream>
#include <sstream>

#include <fmt/core.h>

#include "server/store/database.hpp"
#include "server/store/entries.hpp"
#include "shared/core/files.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

constexpr std::size_t kMaxDecisionFileBytes = std::size_t{1} << 30;
constexpr int kDecisionColumns = 9;
// No field can hold a tab or a line break: texts are made printable before they are stored.
constexpr std::string_view kDecisionHeading =
    "number\ttopic\taction\tsubject\twho\tat\tuntil\tundoes\treason";

// The table's types and checks judge the fields.
void insert_decision_line(Database& database, const std::string& line) {
  Statement insert = database.query(
      "INSERT INTO decisions (number, topic, action, subject, who, at, until, undoes, reason) "
      "VALUES (?, ?, ?, ?, ?, ?, nullif(?, ''), nullif(?, ''), ?) ON CONFLICT (number) DO NOTHING");
  std::istringstream fields{line};
  std::string field;
  for (int column = 0; column < kDecisionColumns; ++column) {
    if (!std::getline(fields, field, '\t')) throw DatabaseFailure{"a field is missing"};
    insert.bind(printable(field));
  }
  insert.step();
}

Status insert_decision_lines(Database& database, const std::filesystem::path& file) {
  const Result<Bytes> content = read_file(file, kMaxDecisionFileBytes);
  if (!content) return content.error();
  std::istringstream lines{std::string{text_of(*content)}};
  std::string line;
  for (int number = 1; std::getline(lines, line); ++number) {
    try {
      if (line != kDecisionHeading) insert_decision_line(database, line);
    } catch (const DatabaseFailure& failure) {
      return Error{fmt::format("cannot recover the decision at {}:{}: {}", printable(file.string()),
                               number, failure.what()),
                   ErrorKind::unreadable};
    }
  }
  return Ok{};
}

// It reads only the file's end, since every new connection asks.
std::int64_t last_number_in(const std::filesystem::path& file) {
  constexpr std::streamoff kLongerThanALine = 4096;
  std::ifstream in{file, std::ios::ate};
  in.seekg(std::max<std::streamoff>(in.tellg() - kLongerThanALine, 0));
  std::string last;
  for (std::string line; std::getline(in, line);) last = line;
  return parse_whole(last.substr(0, last.find('\t'))).value_or(0);
}

}  // namespace

Status write_decision_file(Store& store) {
  std::string text = std::string{kDecisionHeading} + '\n';
  Statement row = store.database().query(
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
  Database& database = store.database();
  const std::filesystem::path file = store.data_dir() / kDecisionFile;
  if (std::error_code ignored; !std::filesystem::exists(file, ignored)) return Ok{};
  const auto is_behind = [&]() -> Result<bool> {
    const auto last = *database.value<std::int64_t>("SELECT ifnull(max(number), 0) FROM decisions");
    return last == 0 || last < last_number_in(file);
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
  return store.database().write([&]() -> Status {
    if (std::error_code ignored; std::filesystem::exists(file, ignored)) {
      if (Status taken = insert_decision_lines(store.database(), file); !taken) return taken;
    }
    return write_decision_file(store);
  });
}

}  // namespace tutti
