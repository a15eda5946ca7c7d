#include "server/store/decision_file.hpp"

#include <sstream>

#include <fmt/core.h>

#include "server/store/database.hpp"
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
  const auto has_decisions = [&]() -> Result<bool> {
    return database.value<int>("SELECT 1 FROM decisions").has_value();
  };
  if (std::error_code ignored; !std::filesystem::exists(file, ignored)) return Ok{};
  const Result<bool> has_any = database.read(has_decisions);
  if (!has_any) return has_any.error();
  if (*has_any) return Ok{};
  return database.write([&]() -> Status {
    if (*has_decisions()) return Ok{};
    return insert_decision_lines(database, file);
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
