#pragma once

// Both concern the calling thread and need no privilege. Where the system refuses, nothing changes.
namespace tutti {

// Asks to run in short turns, which lets it interrupt a thread that is busy on its core.
void wake_promptly();

// Leaves most of a contested core to ticks and frames. Threads that it starts do so too.
void give_way_to_ticks();

}  // namespace tutti
