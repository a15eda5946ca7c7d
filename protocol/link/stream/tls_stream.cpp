#include "protocol/link/stream/tls_stream.hpp"

#include <utility>

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/read.hpp>
#include <asio/ssl/context.hpp>
#include <asio/ssl/stream.hpp>
#include <asio/write.hpp>

#include "protocol/messages/community_messages.hpp"
#include "shared/core/byte_io.hpp"
#include "shared/core/c_library.hpp"

namespace tutti {
namespace {

// The key is the identity, and the handshake proves it. Who signed it, and when, means nothing.
int accept_any_certificate(X509_STORE_CTX* /*chain*/, void* /*unused*/) { return 1; }

// A client gives this as the server's name if it is to be asked for no key.
constexpr const char* kAnonymousName = "anonymous";

bool is_anonymous(const SSL* connection) {
  const char* name = SSL_get_servername(connection, TLSEXT_NAMETYPE_host_name);
  return SSL_is_server(connection) == 1 && name != nullptr &&
         std::string_view{name} == kAnonymousName;
}

int spare_the_anonymous(SSL* connection, int* /*alert*/, void* /*unused*/) {
  if (is_anonymous(connection)) SSL_set_verify(connection, SSL_VERIFY_NONE, nullptr);
  return SSL_TLSEXT_ERR_OK;
}

asio::ssl::context make_tls_context() {
  constexpr long kMaxCertificateBytes = 4096;
  asio::ssl::context context{asio::ssl::context::tlsv13};
  SSL_CTX* const native = context.native_handle();
  SSL_CTX_set_verify(native, SSL_VERIFY_PEER | SSL_VERIFY_FAIL_IF_NO_PEER_CERT, nullptr);
  SSL_CTX_set_cert_verify_callback(native, accept_any_certificate, nullptr);
  SSL_CTX_set_tlsext_servername_callback(native, spare_the_anonymous);
  must_succeed(static_cast<int>(SSL_CTX_set1_sigalgs_list(native, "ed25519")));
  // P-384 makes a handshake four times as dear, and a stranger must not get to choose it.
  must_succeed(static_cast<int>(SSL_CTX_set1_groups_list(native, "X25519")));
  SSL_CTX_set_max_cert_list(native, kMaxCertificateBytes);
  SSL_CTX_set_mode(native, SSL_MODE_NO_AUTO_CHAIN);
  // No resumption: every connection proves its key afresh.
  SSL_CTX_set_session_cache_mode(native, SSL_SESS_CACHE_OFF);
  must_succeed(SSL_CTX_set_num_tickets(native, 0));
  return context;
}

// It holds no identity, so all connections share it: making one costs more than a handshake.
asio::ssl::context& shared_tls_context() {
  static asio::ssl::context context = make_tls_context();
  return context;
}

std::optional<PublicKey> peer_key_of(const SSL* connection) {
  if (is_anonymous(connection)) return kNobody;
  const X509* const certificate = SSL_get0_peer_certificate(connection);
  const EVP_PKEY* const key = certificate ? X509_get0_pubkey(certificate) : nullptr;
  if (!key || EVP_PKEY_get_id(key) != EVP_PKEY_ED25519) return std::nullopt;
  PublicKey peer;
  std::size_t size = peer.bytes.size();
  must_succeed(EVP_PKEY_get_raw_public_key(key, peer.bytes.data(), &size));
  return peer;
}

LinkSecret exported_secret_of(SSL* connection) {
  constexpr std::string_view kLabel = "EXPORTER-tutti-link";
  LinkSecret secret;
  must_succeed(SSL_export_keying_material(connection, secret.bytes.data(), secret.bytes.size(),
                                          kLabel.data(), kLabel.size(), nullptr, 0, 0));
  return secret;
}

CloseReason close_reason_for(const std::error_code& error) {
  const bool ended = error == asio::error::eof || error == asio::ssl::error::stream_truncated;
  return ended ? CloseReason::closed_by_peer : CloseReason::connection_lost;
}

// So that one level download does not cost its memory for the rest of the evening.
void clear_and_shrink(Bytes& buffer) {
  constexpr std::size_t kKeptBytes = 4096;
  buffer.clear();
  if (buffer.capacity() > kKeptBytes) buffer.shrink_to_fit();
}

}  // namespace

struct TlsIdentity::State {
  Owned<EVP_PKEY, EVP_PKEY_free> key;
  Owned<X509, X509_free> certificate{X509_new()};
};

TlsIdentity::TlsIdentity(const KeyPair& keys) : state_(std::make_unique<State>()) {
  const auto& secret = keys.secret().bytes;
  state_->key.reset(
      EVP_PKEY_new_raw_private_key(EVP_PKEY_ED25519, nullptr, secret.data(), secret.size()));
  X509* const certificate = state_->certificate.get();
  must_succeed(state_->key && certificate);
  X509_NAME* const name = X509_get_subject_name(certificate);
  const ByteView common_name = bytes_of("tutti");
  must_succeed(X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, common_name.data(),
                                          static_cast<int>(common_name.size()), -1, 0));
  must_succeed(X509_set_issuer_name(certificate, name));
  must_succeed(ASN1_INTEGER_set(X509_get_serialNumber(certificate), 1));
  must_succeed(ASN1_TIME_set_string(X509_getm_notBefore(certificate), "700101000000Z"));
  must_succeed(ASN1_TIME_set_string(X509_getm_notAfter(certificate), "99991231235959Z"));
  must_succeed(X509_set_pubkey(certificate, state_->key.get()));
  must_succeed(X509_sign(certificate, state_->key.get(), nullptr));
}

TlsIdentity::~TlsIdentity() = default;

class TlsStream::State : public std::enable_shared_from_this<State> {
 public:
  State(EventLoop& loop, const StreamLimits& limits, Events events)
      : stream_(loop.context(), shared_tls_context()),
        deadline_(loop),
        limits_(limits),
        events_(std::move(events)) {}

  void start(Socket connected, TlsRole role, const TlsIdentity::State* identity) {
    SSL* const native = stream_.native_handle();
    if (identity != nullptr) {
      must_succeed(SSL_use_certificate(native, identity->certificate.get()));
      must_succeed(SSL_use_PrivateKey(native, identity->key.get()));
    } else {
      must_succeed(static_cast<int>(SSL_set_tlsext_host_name(native, kAnonymousName)));
    }
    std::error_code error;
    // Asio uses the family only to open sockets, so IPv4 ones may be adopted under this name too.
    socket().assign(asio::ip::tcp::v6(), connected.descriptor(), error);
    if (error) return finish_after({}, CloseReason::connection_lost);
    std::ignore = connected.release();
    socket().set_option(asio::ip::tcp::no_delay{true}, error);

    finish_after(limits_.handshake_deadline, CloseReason::handshake_timed_out);
    stream_.async_handshake(
        role == TlsRole::client ? asio::ssl::stream_base::client : asio::ssl::stream_base::server,
        [self = shared_from_this()](const std::error_code& result) { self->on_handshake(result); });
  }

  void send(ByteView message) {
    assert(message.size() <= limits_.max_message_bytes);
    if (phase_ != Phase::open) return;
    if (queued_bytes() + length_.size() + message.size() > limits_.max_queued_bytes) {
      abandon();
      return finish_after({}, CloseReason::slow_reader);
    }
    write_fixed(static_cast<std::uint32_t>(message.size()), waiting_);
    append(waiting_, message);
    if (writing_.empty()) write_waiting();
  }

  // Closing a socket with unread bytes resets it, and the peer may lose our last words. So we only
  // end our half, and read on until the peer ends theirs.
  void close() {
    if (phase_ != Phase::open) return;
    phase_ = Phase::closing;
    finish_after(limits_.flush_deadline, CloseReason::closed_here);
    if (writing_.empty()) end_our_half();
  }

  void abandon() {
    phase_ = Phase::done;
    deadline_.cancel();
    std::error_code ignored;
    socket().close(ignored);
  }

  [[nodiscard]] std::size_t queued_bytes() const { return writing_.size() + waiting_.size(); }

 private:
  enum class Phase { handshaking, open, closing, done };
  using Step = void (State::*)();

  // One type of handler for all reads and writes, since each type compiles Asio's SSL anew.
  struct Then {
    std::shared_ptr<State> state;
    Step step;

    void operator()(const std::error_code& error, std::size_t /*transferred*/) const {
      if (state->phase_ == Phase::done) return;
      if (error) return state->finish(close_reason_for(error));
      ((*state).*step)();
    }
  };

  Then then(Step step) { return {shared_from_this(), step}; }
  asio::ip::tcp::socket& socket() { return stream_.next_layer(); }

  void finish(CloseReason reason) {
    const bool was_closing = phase_ == Phase::closing;
    abandon();
    events_.on_close(was_closing ? CloseReason::closed_here : reason);
  }

  void finish_after(Duration delay, CloseReason reason) {
    deadline_.arm_after(delay, [self = shared_from_this(), reason] { self->finish(reason); });
  }

  void on_handshake(const std::error_code& error) {
    if (phase_ == Phase::done) return;
    if (error && error.category() != asio::error::get_ssl_category()) {
      return finish(close_reason_for(error));
    }
    const auto peer = error ? std::nullopt : peer_key_of(stream_.native_handle());
    if (!peer) return finish(CloseReason::handshake_failed);
    phase_ = Phase::open;
    deadline_.cancel();
    events_.on_open(*peer, exported_secret_of(stream_.native_handle()));
    read_length();
  }

  void read_length() {
    if (phase_ == Phase::done) return;
    asio::async_read(stream_, asio::buffer(length_.data(), length_.size()),
                     then(&State::read_message));
  }

  void read_message() {
    const auto length = ByteReader{length_}.fixed<std::uint32_t>();
    if (length > limits_.max_message_bytes) return finish(CloseReason::message_too_large);
    message_.resize(length);
    asio::async_read(stream_, asio::buffer(message_.data(), length), then(&State::deliver));
  }

  void deliver() {
    if (phase_ == Phase::open) events_.on_message(message_);
    clear_and_shrink(message_);
    read_length();
  }

  void write_waiting() {
    writing_.swap(waiting_);
    asio::async_write(stream_, asio::buffer(writing_.data(), writing_.size()),
                      then(&State::on_written));
  }

  void on_written() {
    clear_and_shrink(writing_);
    if (!waiting_.empty()) return write_waiting();
    if (phase_ == Phase::closing) return end_our_half();
    events_.on_drained();
  }

  // No TLS farewell is needed: its length shows whether a message is whole.
  void end_our_half() {
    std::error_code ignored;
    socket().shutdown(asio::socket_base::shutdown_send, ignored);
  }

  asio::ssl::stream<asio::ip::tcp::socket> stream_;
  Timer deadline_;
  StreamLimits limits_;
  Events events_;
  Phase phase_ = Phase::handshaking;
  std::array<std::uint8_t, 4> length_{};
  Bytes message_;
  Bytes writing_;
  Bytes waiting_;
};

TlsStream::TlsStream(EventLoop& loop, Socket connected, TlsRole role, const TlsIdentity* identity,
                     const StreamLimits& limits, Events events)
    : state_(std::make_shared<State>(loop, limits, std::move(events))) {
  state_->start(std::move(connected), role, identity != nullptr ? identity->state_.get() : nullptr);
}

TlsStream::~TlsStream() { state_->abandon(); }

void TlsStream::send(ByteView message) { state_->send(message); }
void TlsStream::close() { state_->close(); }
std::size_t TlsStream::queued_bytes() const { return state_->queued_bytes(); }

}  // namespace tutti
