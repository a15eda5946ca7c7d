#include "shared/builtin/music/songs.hpp"

namespace tutti::builtin {

// C harmonic minor. The conductor's theme opens the show, limps through the largo and returns for
// the finale.
Score maestro_score() {
  constexpr std::string_view kThemeChords = "05340514";
  constexpr std::string_view kTheme =
      "7--47-9- c--b9-7- a--9a-c- b-cb8-6- 7--47-9- c--de-c- c-a-8-a- b---d-b-";
  constexpr std::string_view kBrokenTheme =
      "7--47-9- c---9--- a--9a-c- b---6--- 7--47-9- c---9--- 8---5--- 4---6---";
  constexpr std::string_view kFinalTheme =
      "7--47-9- c--b9-7- a--9a-c- b-cb8-6- 7--47-9- c--de-c- c-a-8-a- b-d-b-d- "
      "edcb9875 4-6-8-6-";
  constexpr std::string_view kCadenzaChords = "03403044";
  constexpr std::string_view kCadenza =
      "b9797479 ca7a757a b8686468 9-7-7-.. a7acecac b979b979 8646868a b-8-6-4-";
  constexpr std::string_view kFuryChords = "00540364";
  constexpr std::string_view kFury =
      "7.767.4. 7.789.7. 9.9ac-9- b-cb8-6- 7.767.9. a.abc.a. d-c-a-8- b---b.b.";
  constexpr std::string_view kAriaChords = "30405314";
  constexpr std::string_view kAria =
      "c-----a- b-----9- 8--9b-d- e---b--- e--dc-9- a--bc-e- c--ba-8- b---d---";

  constexpr Part kMarch{Voice::kick, "9", 1};
  constexpr Part kTimpani{Voice::kick, "9...8..6", 2};
  constexpr Part kSideDrum{Voice::snare, "....8.......8... ....8.....4.8.46"};
  constexpr Part kRolls{Voice::snare, "....9..4....9... ....9..4..459467"};
  constexpr Part kTicks{Voice::hat, ".6", 2};
  constexpr Part kClockwork{Voice::hat, "4273"};
  constexpr Part kCymbals{Voice::open_hat, "9.4.", 2};
  constexpr Part kOrgan{Voice::pad, "0---", 1};
  constexpr Part kStabs{Voice::pad, "0--0--0-", 2};
  constexpr Part kPedal{Voice::bass, "0------.", 2};
  constexpr Part kStrut{Voice::bass, "0.740.74", 2};
  constexpr Part kGallop{Voice::bass, "0.00 0.07"};
  constexpr Part kToccata{Voice::pluck, "7424 0424 7494 7424"};
  constexpr Part kAlberti{Voice::pluck, "0424", 2};
  const auto sung = [](std::string_view eighths) { return Part{Voice::lead, eighths, 2}; };
  const auto rung = [](std::string_view eighths) { return Part{Voice::bell, eighths, 2}; };

  return {
      .bpm = 150,
      .tonic = 60,
      .beats = 272,
      .passages =
          {{0, kThemeChords, {kTimpani, kTicks, kPedal, kOrgan, rung(kTheme)}},
           {32, kThemeChords, {kMarch, kSideDrum, kTicks, kStrut, kOrgan, kAlberti, sung(kTheme)}},
           {64, kCadenzaChords, {kMarch, kSideDrum, kClockwork, kStrut, kStabs, rung(kCadenza)}},
           {96, kFuryChords, {kMarch, kRolls, kClockwork, kGallop, kStabs, sung(kFury)}},
           {128, kFuryChords, {kMarch, kRolls, kCymbals, kGallop, kOrgan, kToccata, sung(kFury)}},
           {160,
            kThemeChords,
            {{Voice::kick, "8.5.", 1}, {Voice::hat, "95", 1}, kPedal, kOrgan, rung(kBrokenTheme)}},
           {192,
            kAriaChords,
            {kMarch, kSideDrum, kClockwork, kGallop, kOrgan, kToccata, sung(kAria)}},
           {224,
            "0534051404",
            {kMarch, kRolls, kClockwork, kCymbals, kGallop, kOrgan, kToccata, sung(kFinalTheme)}},
           {264,
            "0",
            {{Voice::kick, "9...7...", 1},
             {Voice::pad, "0-----..", 1},
             {Voice::bass, "0----...", 1},
             sung("7------- ........"),
             rung("..479-b- e-----..")}}},
      .scale = {0, 2, 3, 5, 7, 8, 11}};
}

}  // namespace tutti::builtin
