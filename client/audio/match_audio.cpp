#include "client/audio/match_audio.hpp"

#include <chrono>
#include <mutex>

#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>
#include <SFML/Audio/Sound.hpp>
#include <SFML/Audio/SoundBuffer.hpp>
#include <SFML/Audio/SoundStream.hpp>
#include <fmt/format.h>

#include "client/audio/music_follower.hpp"
#include "shared/core/text.hpp"
#include "shared/system/hushed_errors.hpp"

namespace tutti {
namespace {

constexpr int kStreamRate = 44'100;
// SFML queues three blocks and looks every 10 ms; OpenAL takes up to 1,024 samples at a time.
constexpr std::size_t kStreamBlock = 1024;

double steady_seconds() {
  return std::chrono::duration<double>{std::chrono::steady_clock::now().time_since_epoch()}.count();
}

// Squared, so that equal steps of a slider sound about equal.
float percent_for(float master, float volume) {
  const float share = master > 0 && volume > 0 ? std::min(master * volume, 1.0F) : 0;
  return 100 * share * share;
}

class MusicStream final : public sf::SoundStream {
 public:
  MusicStream(std::shared_ptr<const MediaFiles> media, SongReader song)
      : media_(std::move(media)), follower_(std::move(song), kStreamRate) {
    if (alIsExtensionPresent("AL_SOFT_source_latency") == AL_TRUE) {
      ask_source_ = reinterpret_cast<LPALGETSOURCEDVSOFT>(alGetProcAddress("alGetSourcedvSOFT"));
    }
    initialize(2, kStreamRate);
  }
  // The base would stop its thread too late, after our members have gone.
  ~MusicStream() override { stop(); }

  void cue(const SongCue& cue) {
    const std::scoped_lock lock{mutex_};
    cue_ = cue;
  }

 private:
  SongCue latest_cue() {
    const std::scoped_lock lock{mutex_};
    return cue_;
  }

  // Until all that is queued has been heard. SFML knows nothing of the driver's own share.
  [[nodiscard]] double seconds_queued() const {
    ALint blocks = 0;
    alGetSourcei(m_source, AL_BUFFERS_QUEUED, &blocks);
    std::array<ALdouble, 2> played_and_latency{};
    if (ask_source_ != nullptr) {
      ask_source_(m_source, AL_SEC_OFFSET_LATENCY_SOFT, played_and_latency.data());
    } else {
      ALfloat played = 0;
      alGetSourcef(m_source, AL_SEC_OFFSET, &played);
      played_and_latency[0] = played;
    }
    return blocks * double{kStreamBlock} / kStreamRate - played_and_latency[0] +
           played_and_latency[1];
  }

  bool onGetData(Chunk& chunk) override {
    // A lost device takes blocks as fast as they come, and logs an error for each.
    if (is_open_device_lost()) return false;
    follower_.render(latest_cue(), steady_seconds() + seconds_queued(), block_);
    for (std::size_t i = 0; i < kStreamBlock; ++i) {
      samples_[2 * i] = to_pcm16(block_[i].left);
      samples_[2 * i + 1] = to_pcm16(block_[i].right);
    }
    chunk = {samples_.data(), samples_.size()};
    return true;
  }

  void onSeek(sf::Time /*offset*/) override {}

  std::shared_ptr<const MediaFiles> media_;  // Holds the bytes that the follower reads.
  MusicFollower follower_;
  LPALGETSOURCEDVSOFT ask_source_ = nullptr;
  std::array<Stereo, kStreamBlock> block_{};
  std::array<sf::Int16, 2 * kStreamBlock> samples_{};
  std::mutex mutex_;
  SongCue cue_;
};

Result<SongReader> open_song(const Music& music, const MediaFiles& media) {
  const auto file = media.find(music.file);
  Result<SongReader> song =
      file == media.end() ? Error{"the level came without it"} : SongReader::open(file->second);
  if (song) return song;
  return Error{fmt::format("The song '{}' cannot be played: {}.", printable(music.file),
                           song.error().message)};
}

}  // namespace

struct MatchAudio::Output {
  std::array<sf::SoundBuffer, kSoundEffects> buffers;  // The first of these opens the device.
  std::array<sf::Sound, kSoundEffects> effects;
  std::optional<MusicStream> music;
};

MatchAudio::MatchAudio(const AudioSettings& settings) : settings_(settings) {
  open_output();
  watch_.emplace();
}

void MatchAudio::follow_output() {
  if (!watch_->take_change()) return;
  open_output();
  // If the song cannot be played, whoever loaded it was told.
  std::ignore = load_music(std::optional{music_}, media_);
}

void MatchAudio::open_output() {
  const HushedErrors hushed;
  output_.reset();  // SFML closes its device with the last of its sounds.
  output_ = std::make_unique<Output>();
  if (alcGetCurrentContext() == nullptr) {
    output_.reset();
    return;
  }
  for (std::size_t i = 0; i < kSoundEffects; ++i) {
    const std::vector<std::int16_t> samples = synthesise_effect(static_cast<Effect>(i));
    output_->buffers[i].loadFromSamples(samples.data(), samples.size(), 1, kEffectSampleRate);
    output_->effects[i].setBuffer(output_->buffers[i]);
  }
  configure(settings_);
}

MatchAudio::~MatchAudio() = default;

Status MatchAudio::device_status() const {
  if (output_) return Ok{};
  return Error{"No audio device could be opened, so the game is silent."};
}

void MatchAudio::configure(const AudioSettings& settings) {
  settings_ = settings;
  if (!output_) return;
  for (sf::Sound& effect : output_->effects) {
    effect.setVolume(percent_for(settings.master_volume, settings.effects_volume));
  }
  if (output_->music) {
    output_->music->setVolume(percent_for(settings.master_volume, settings.music_volume));
  }
}

Status MatchAudio::load_music(const std::optional<Music>& music,
                              std::shared_ptr<const MediaFiles> media) {
  if (output_) output_->music.reset();
  music_ = music;
  media_ = media;
  if (!music || music->file.empty()) return Ok{};
  Result<SongReader> song = open_song(*music, *media);
  if (!song) return song.error();
  if (!output_) return Ok{};
  output_->music.emplace(std::move(media), *std::move(song));
  configure(settings_);
  output_->music->play();
  return Ok{};
}

void MatchAudio::follow(double playhead_seconds, float rate) {
  if (!output_ || !output_->music) return;
  output_->music->cue({.given_at = steady_seconds() - settings_.offset_seconds,
                       .song_seconds = playhead_seconds + music_->offset,
                       .rate = rate});
}

void MatchAudio::stop_music() { follow(0, 0); }

void MatchAudio::play(Effect effect) {
  if (output_) output_->effects.at(static_cast<std::size_t>(effect)).play();
}

}  // namespace tutti
