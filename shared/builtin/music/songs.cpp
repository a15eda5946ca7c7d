#include "shared/builtin/music/songs.hpp"

namespace tutti::builtin {
namespace {

constexpr Part kFourKicks{Voice::kick, "9", 1};
constexpr Part kTwoKicks{Voice::kick, "8.", 1};
constexpr Part kSoftKicks{Voice::kick, "6", 1};
constexpr Part kBackbeat{Voice::snare,
                         "....9.......9... ....9.......9... "
                         "....9.......9... ....9.....4.9.57"};
constexpr Part kHalfTimeSnare{Voice::snare, "........9....... ........9.....4."};
constexpr Part kOffbeatHats{Voice::hat, ".7", 2};
constexpr Part kRunningHats{Voice::hat, "5383"};
constexpr Part kOpenHats{Voice::open_hat, ".8", 2};
constexpr Part kHeldChords{Voice::pad, "0---", 1};
constexpr Part kHeldBass{Voice::bass, "0------.", 2};
constexpr Part kOffbeatBass{Voice::bass, ".0", 2};

constexpr Part tune(Voice voice, std::string_view eighths) { return {voice, eighths, 2}; }

// Two bars in which the home chord rings out.
Passage last_chord(int first_beat) {
  return {first_beat,
          "0",
          {{Voice::kick, "9.......", 1},
           {Voice::pad, "0-----..", 1},
           {Voice::bass, "0---....", 1},
           tune(Voice::bell, "7-4-7-9- 7-----..")}};
}

}  // namespace

Score overture_score() {
  constexpr std::string_view kVerseChords = "0526";
  constexpr std::string_view kVerse =
      "b--9b-e- c--b9-7- 9--b9-6- 8---..68 b--9b-e- c--ec-9- b--db-9- a---8---";
  constexpr std::string_view kChorusChords = "56005624";
  constexpr std::string_view kChorus =
      "7-9-c--b a-8-6-8- 9--87-4- 7-----.. 7-9-c--e d-a-8-a- b--a9-b- 8---6-8-";
  constexpr Part kSteps{Voice::pluck, "04749474", 2};
  constexpr Part kRipples{Voice::pluck, "0479"};
  constexpr Part kBounce{Voice::bass, "0.7.0.7.0.7.0.47"};
  return {
      .bpm = 120,
      .tonic = 57,
      .beats = 196,
      .passages = {
          {0, kVerseChords, {kSoftKicks, kOffbeatHats, kHeldChords, kSteps}},
          {32,
           kVerseChords,
           {kFourKicks, kBackbeat, kOffbeatHats, kOffbeatBass, kHeldChords,
            tune(Voice::lead, kVerse)}},
          {64,
           kChorusChords,
           {kTwoKicks, kOffbeatHats, kHeldBass, kHeldChords, kSteps, tune(Voice::bell, kChorus)}},
          {96,
           kChorusChords,
           {kFourKicks, kBackbeat, kOpenHats, kBounce, kHeldChords, tune(Voice::lead, kChorus)}},
          {128, "3056356", {kFourKicks, kRunningHats, kOffbeatBass, kHeldChords, kRipples}},
          {156,
           kVerseChords,
           {kFourKicks, kBackbeat, kRunningHats, kOpenHats, kBounce, kHeldChords, kRipples,
            tune(Voice::lead, kVerse)}},
          last_chord(188)}};
}

Score undertow_score() {
  constexpr std::string_view kVerseChords = "0534";
  constexpr std::string_view kVerse =
      "7--4--7- 9--7--5- 7--5--3- 4-----68 7--4--7- 9--a--9- 7--5--7- 8---6-4-";
  constexpr std::string_view kChorusChords = "5602";
  constexpr std::string_view kChorus =
      "9-9-7-9- a--86--- 7-7-4-7- 9--86--- 9-9-7-9- a--ba-8- 7--89-7- 6---4-6-";
  constexpr Part kDrops{Voice::pluck, "0..4..7..9..7.4."};
  constexpr Part kEddies{Voice::pluck, "04797424"};
  constexpr Part kSwell{Voice::bass, "0--0--0- 0--0--4-", 2};
  constexpr Part kRolling{Voice::bass, "..00"};
  return {
      .bpm = 144,
      .tonic = 62,
      .beats = 232,
      .passages = {{0, kVerseChords, {kTwoKicks, kOffbeatHats, kHeldChords, kDrops}},
                   {32,
                    kVerseChords,
                    {kTwoKicks, kHalfTimeSnare, kRunningHats, kSwell, kHeldChords,
                     tune(Voice::bell, kVerse)}},
                   {64,
                    kChorusChords,
                    {kFourKicks, kBackbeat, kOpenHats, kOffbeatBass, kHeldChords,
                     tune(Voice::lead, kChorus)}},
                   {96,
                    kVerseChords,
                    {{Voice::kick, "75..", 1}, kHeldBass, kHeldChords, tune(Voice::bell, kVerse)}},
                   {128, "0635", {kFourKicks, kHalfTimeSnare, kRunningHats, kRolling, kEddies}},
                   {160,
                    kVerseChords,
                    {kFourKicks, kBackbeat, kOffbeatHats, kSwell, kHeldChords, kDrops,
                     tune(Voice::lead, kVerse)}},
                   {192,
                    kChorusChords,
                    {kFourKicks, kBackbeat, kRunningHats, kOpenHats, kRolling, kHeldChords, kEddies,
                     tune(Voice::lead, kChorus)}},
                   last_chord(224)}};
}

Score overdrive_score() {
  constexpr std::string_view kRiffChords = "0056";
  constexpr std::string_view kRiff =
      "7.77.4.7 9-8-7-4- 5.55.2.5 6-8-a-8- 7.77.4.7 9-a-b-9- 9-7-5-7- 8---6-8-";
  constexpr std::string_view kAnthemChords = "5306";
  constexpr std::string_view kAnthem =
      "9---7-9- a---7-5- 4-7-9-b- a--98--- 9---7-9- a-b-a-7- b--97-9- 8---a---";
  constexpr Part kSparks{Voice::pluck, "7047047047049474"};
  constexpr Part kEngine{Voice::bass, "0.0.7.0.0.0.7.00"};
  constexpr Part kGallop{Voice::bass, "0.07"};
  constexpr Part kBrokenKicks{Voice::kick, "9...97..", 2};
  return {
      .bpm = 160,
      .tonic = 64,
      .beats = 264,
      .passages = {
          {0, kRiffChords, {kSoftKicks, kOffbeatHats, kOffbeatBass, kSparks}},
          {32,
           kRiffChords,
           {kFourKicks, kBackbeat, kOpenHats, kEngine, kHeldChords, tune(Voice::lead, kRiff)}},
          {64, "0034", {kBrokenKicks, kBackbeat, kRunningHats, kGallop, kHeldChords, kSparks}},
          {96,
           kAnthemChords,
           {kTwoKicks, kHalfTimeSnare, kHeldBass, kHeldChords, tune(Voice::bell, kAnthem)}},
          {128,
           kAnthemChords,
           {kFourKicks, kBackbeat, kRunningHats, kGallop, kHeldChords, tune(Voice::lead, kAnthem)}},
          {160,
           kRiffChords,
           {kBrokenKicks, kBackbeat, kRunningHats, kEngine, kSparks, tune(Voice::bell, kRiff)}},
          {192,
           kRiffChords,
           {kFourKicks, kBackbeat, kOpenHats, kEngine, kHeldChords, kSparks,
            tune(Voice::lead, kRiff)}},
          {224,
           kAnthemChords,
           {kFourKicks, kBackbeat, kRunningHats, kOpenHats, kGallop, kHeldChords, kSparks,
            tune(Voice::lead, kAnthem)}},
          last_chord(256)}};
}

}  // namespace tutti::builtin
