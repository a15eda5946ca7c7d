#include "shared/builtin/music/songs.hpp"

namespace tutti::builtin {

// D mixolydian. The tunes keep to the major pentatonic until the dragon brings the flat seventh.
Score lanterns_score() {
  constexpr std::string_view kDuskChords = "030534";
  constexpr std::string_view kDusk = "4-78 9--- a-97 5--- 4-78 9-b- c-b9 7--- 7-57 a-9- 8--- 4---";
  constexpr std::string_view kFairChords = "03050360";
  constexpr std::string_view kFair =
      "4-78 9-b9 7-57 5--. 4-78 9-bc 9-87 9--. 4-78 9-b9 c-bc 7-9- 8-68 a-98 7--- --..";
  constexpr std::string_view kWillowChords = "530516";
  constexpr std::string_view kWillow =
      "c--b 9--- c--9 7--- b--9 7-4- 5-7- 9--- 8--9 c--- a--9 8---";
  constexpr std::string_view kDragonChords = "06306316";
  constexpr std::string_view kDragon =
      "7--4 7-9- 8--6 3-6- 5--7 a-97 4--- -.45 6--8 a-8- 7--a c-a- 8--a c-ba 8--- 6-5-";
  constexpr std::string_view kFountainChords = "035136";
  constexpr std::string_view kFountain =
      "479b e-b- 57ac e-c- 579c e-c- c-a- 8--- 7-57 a-c- d--- a-8-";

  constexpr Part kFarDrum{Voice::kick, "7.......5.....3."};
  constexpr Part kProcession{Voice::kick, "9...7...9..57..."};
  constexpr Part kGreatDrum{Voice::kick, "9..6..7.9...7.5."};
  constexpr Part kMarch{Voice::kick, "9898", 1};
  constexpr Part kClaps{Voice::snare, "....7.......7... ....7.......7.4."};
  constexpr Part kRolls{Voice::snare, "....8..3....8... ....8..3..4.857."};
  constexpr Part kCrickets{Voice::hat, "..42..4...42..4."};
  constexpr Part kShaker{Voice::hat, "4.63"};
  constexpr Part kSizzle{Voice::open_hat, ".6", 2};
  constexpr Part kMist{Voice::pad, "0---", 1};
  constexpr Part kDrone{Voice::bass, "0-----4.", 2};
  constexpr Part kStroll{Voice::bass, "0--.0.4.0--.7.4."};
  constexpr Part kCoils{Voice::bass, "0-.0-.7.0-.0-.4."};
  constexpr Part kZither{Voice::pluck, "0.4.7.47 9.7.4.7."};
  constexpr Part kFalling{Voice::pluck, "b9742... 97420..."};
  constexpr Part kRising{Voice::pluck, "02479747"};
  return {
      .bpm = 100,
      .tonic = 62,
      .beats = 176,
      .passages =
          {{0, kDuskChords, {kFarDrum, kCrickets, kMist, kDrone, {Voice::bell, kDusk, 2}}},
           {24,
            kFairChords,
            {kProcession, kClaps, kShaker, kMist, kStroll, kZither, {Voice::lead, kFair, 2}}},
           {56,
            kWillowChords,
            {kFarDrum, kCrickets, kMist, kDrone, kFalling, {Voice::bell, kWillow, 2}}},
           {80,
            kDragonChords,
            {kGreatDrum, kRolls, kShaker, kMist, kCoils, {Voice::lead, kDragon, 2}}},
           {112,
            kFountainChords,
            {kMarch, kClaps, kShaker, kMist, kStroll, kRising, {Voice::bell, kFountain, 2}}},
           {136,
            kFairChords,
            {kMarch, kRolls, kShaker, kSizzle, kMist, kCoils, kRising, {Voice::lead, kFair, 2}}},
           {168,
            "0",
            {{Voice::kick, "9...4...", 1},
             {Voice::pad, "0------.", 1},
             {Voice::bass, "0--.....", 1},
             {Voice::bell, "4-78 9-b- e--- --..", 2}}}},
      .scale = {0, 2, 4, 5, 7, 9, 10}};
}

}  // namespace tutti::builtin
