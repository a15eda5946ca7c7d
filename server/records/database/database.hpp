#pragma once

#include <concepts>
#include <filesystem>
#include <memory>
#include <span>
#include <stdexcept>
#include <unordered_map>

#include "shared/core/ids.hpp"
#include "shared/core/result.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace tutti {

// Thrown by statements, and turned into an Error by the transaction around them.
struct DatabaseFailure : std::runtime_error {
  using std::runtime_error::runtime_error;
  // Makes the error for a damaged file, which says how to mend it.
  [[nodiscard]] static DatabaseFailure damage(std::string_view finding);
};

template <class T>
concept StoredAsInteger = std::integral<T> || std::is_enum_v<T>;

// Ids are stored as hex, so that the sqlite3 shell shows what tuttictl does.
template <class T>
concept StoredAsHex = requires(const T& id) { T::parse(id.hex()); };

class Statement {
 public:
  struct Finalize {
    void operator()(sqlite3_stmt* statement) const;
  };
  // Statements that are not in use, by their SQL. Preparing one costs more than running it.
  using Spares = std::unordered_multimap<std::string, std::unique_ptr<sqlite3_stmt, Finalize>>;

  Statement(sqlite3* connection, Spares& spares, std::string_view sql);
  Statement(Statement&&) = default;
  Statement& operator=(Statement&&) = delete;
  ~Statement();

  // Each call fills the next parameter.
  void bind(StoredAsInteger auto value) { bind_integer(static_cast<std::int64_t>(value)); }
  void bind(std::floating_point auto value) { bind_real(value); }
  void bind(const StoredAsHex auto& id) { bind(id.hex()); }
  void bind(std::string_view text);
  void bind(const Bytes& bytes);
  template <class T>
  void bind(const std::optional<T>& value) {
    value ? bind(*value) : bind_null();
  }

  // Moves to the next row, and says whether there is one.
  bool step();

  // Each call reads the row's next column.
  template <class T>
  T take() {
    if constexpr (StoredAsInteger<T>) {
      return static_cast<T>(take_integer());
    } else if constexpr (std::floating_point<T>) {
      return static_cast<T>(take_real());
    } else if constexpr (StoredAsHex<T>) {
      const std::optional<T> id = T::parse(text_of(take_bytes()));
      if (!id) throw DatabaseFailure::damage("it holds a malformed id");
      return *id;
    } else {
      const ByteView bytes = take_bytes();
      return T(bytes.begin(), bytes.end());
    }
  }
  template <class T>
  std::optional<T> take_optional() {
    if (skip_null()) return std::nullopt;
    return take<T>();
  }

 private:
  [[nodiscard]] sqlite3_stmt* prepared() const { return entry_.mapped().get(); }

  void bind_integer(std::int64_t value);
  void bind_real(double value);
  void bind_null();
  std::int64_t take_integer();
  double take_real();
  ByteView take_bytes();
  bool skip_null();
  void check(int status) const;

  sqlite3* connection_;
  Spares* spares_;
  Spares::node_type entry_;
  int parameter_ = 0;
  int column_ = 0;
};

// An SQLite connection. SQL is only ever made of constants: values travel as parameters.
class Database {
 public:
  // Makes the file if it is missing.
  static Result<Database> open(const std::filesystem::path& file);
  // Makes no file, and changes neither the database nor its log.
  static Result<Database> open_read_only(const std::filesystem::path& file);
  // A blank database that never reaches the disk.
  static Result<Database> open_in_memory();

  // `work` gives a Result. It sees one snapshot.
  auto read(const auto& work) { return transact("BEGIN", work); }
  // What `work` wrote is on disk if this gives a value, and is rolled back otherwise.
  auto write(const auto& work) { return transact("BEGIN IMMEDIATE", work); }

  // The next five belong inside a transaction.
  Statement query(std::string_view sql, const auto&... values) {
    Statement statement{connection_.get(), spares_, sql};
    (statement.bind(values), ...);
    return statement;
  }
  void run(std::string_view sql, const auto&... values) { query(sql, values...).step(); }
  // The first column of the first row.
  template <class T>
  std::optional<T> value(std::string_view sql, const auto&... values) {
    Statement row = query(sql, values...);
    return row.step() ? row.take_optional<T>() : std::nullopt;
  }
  template <class T>
  std::vector<T> column(std::string_view sql, const auto&... values) {
    std::vector<T> all;
    for (Statement row = query(sql, values...); row.step();) all.push_back(row.take<T>());
    return all;
  }
  void run_script(const std::string& sql);

  // Lets SQL call a function from a blob to a blob. An empty result is NULL.
  void define_function(const char* name, Bytes (*function)(ByteView));

  // Lets readers and one writer work at once. The file remembers it.
  Status use_write_ahead_log();
  // Moves the log into the file, so that nothing which was deleted lingers in it.
  Status empty_log();
  // Writes one snapshot to a new file, which the caller must sync.
  Status copy_to(const std::filesystem::path& file);

  // Whether its file was deleted or replaced since it was opened.
  [[nodiscard]] bool has_moved() const;
  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  struct Close {
    void operator()(sqlite3* connection) const;
  };
  struct RollBack {
    void operator()(sqlite3* connection) const;
  };

  Database(sqlite3* connection, std::string name)
      : connection_(connection), name_(std::move(name)) {}

  static Result<Database> connect(const std::string& location, int flags, std::string name);

  template <class Work>
  std::invoke_result_t<Work> transact(std::string_view begin, const Work& work) {
    try {
      run(begin);
      const std::unique_ptr<sqlite3, RollBack> unless_committed{connection_.get()};
      auto result = work();
      if (result) run("COMMIT");
      return result;
    } catch (const DatabaseFailure& failure) {
      return error_of(failure);
    }
  }
  Status outside_transaction(std::string_view sql, const auto&... values);
  [[nodiscard]] Error error_of(const DatabaseFailure& failure) const;

  std::unique_ptr<sqlite3, Close> connection_;
  Statement::Spares spares_;
  std::string name_;
};

class Store;
[[nodiscard]] Database& database_of(Store& store);

}  // namespace tutti
