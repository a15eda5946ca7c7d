#include "server/host/board_answers.hpp"

#include <gmock/gmock.h>

#include "protocol/session/run_transfer.hpp"
#include "tests/support/paths.hpp"

namespace tutti {
namespace {

TEST(RunFiles, AreReadAChunkAtATimeAndTheirErrorsNameNoPath) {
  const ScratchFolder folder;
  const std::filesystem::path file = folder.write("run", std::string(kChunkBytes, 'a') + "tail");
  const RunChunk last = *read_run_chunk({.offset = kChunkBytes}, file);
  EXPECT_EQ(text_of(last.bytes), "tail");
  EXPECT_EQ(last.total, kChunkBytes + 4);
  EXPECT_EQ(read_run_chunk({}, file)->bytes.size(), kChunkBytes);
  EXPECT_FALSE(read_run_chunk({.offset = last.total}, file));
  EXPECT_EQ(read_run_chunk({}, folder.path() / "none").error().message,
            "the server no longer has that run's replay");
}

}  // namespace

}  // namespace tutti
