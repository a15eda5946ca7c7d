#include <brotli/encode.h>

#include "server/http/transport/content_coding.hpp"
#include "tests/server/http/sites.hpp"

namespace tutti {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

constexpr std::size_t kEchoLimit = 100'000;
constexpr std::size_t kLargeReply = std::size_t{32} << 20;  // More than socket buffers take.

std::unique_ptr<WebServer> serve_samples(const WebLimits& limits = {}) {
  const auto text = [](std::string body) {
    return WebReply{.content_type = "text/plain", .body = std::move(body)};
  };
  return serve_on_loopback(
      {{"GET", "/hello/{who}",
        [=](const WebRequest& asked) {
          return text(asked.parameter("who") + asked.parameter("and"));
        }},
       {"GET", "/large", [=](const WebRequest&) { return text(std::string(kLargeReply, 'x')); }},
       {"GET", "/bug", [](const WebRequest&) -> WebReply { throw std::runtime_error{"secret"}; }},
       {"POST", "/echo",
        [=](const WebRequest& asked) { return text(std::string{text_of(asked.body)}); },
        kEchoLimit}},
      limits);
}

Bytes in_brotli(const std::string& text) {
  Bytes packed(BrotliEncoderMaxCompressedSize(text.size()));
  std::size_t size = packed.size();
  BrotliEncoderCompress(1, BROTLI_DEFAULT_WINDOW, BROTLI_MODE_GENERIC, text.size(),
                        bytes_of(text).data(), &size, packed.data());
  packed.resize(size);
  return packed;
}

RawReply post_chunks(std::uint16_t port, std::string_view chunks) {
  return RawHttp{port}
      .send("POST /echo HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n")
      .send(chunks)
      .receive();
}

TEST(WebServer, GivesARouteItsDecodedParametersAndThePathWins) {
  const auto web = serve_samples();
  const RawReply reply = http_get(web->port(), "/hello/a%20b?and=%21&who=other");
  EXPECT_EQ(reply.body, "a b!");
  EXPECT_THAT(reply.head, HasSubstr("Content-Security-Policy: default-src 'none'"));
  const RawReply head = RawHttp{web->port()}.send("HEAD /hello/abc HTTP/1.1\r\n\r\n").receive();
  EXPECT_THAT(head.head, HasSubstr("Content-Length: 3"));
  EXPECT_EQ(head.body, "");
}

TEST(WebServer, EveryErrorIsJsonWithASentence) {
  const auto web = serve_samples();
  const auto ask = [&](std::string_view text) { return RawHttp{web->port()}.send(text).receive(); };
  for (const char* path :
       {"/hello", "/hello/", "/hello/a/b", "/../etc/passwd", "/%ff", "/bug%00x"}) {
    EXPECT_THAT(http_get(web->port(), path), is_refusal(404, "nothing at this address")) << path;
  }
  EXPECT_THAT(http_get(web->port(), "/echo"), is_refusal(405, "only POST"));
  EXPECT_THAT(ask("DELETE /hello/a HTTP/1.1\r\n\r\n"), is_refusal(405, "only GET"));
  EXPECT_THAT(ask("POST /echo HTTP/1.1\r\n\r\n"), is_refusal(411, "Content-Length"));
  EXPECT_THAT(
      http_post(web->port(), "/echo", {}, "Content-Type: multipart/form-data; boundary=b\r\n"),
      is_refusal(415, "the file itself"));
  const RawReply bug = http_get(web->port(), "/bug");
  EXPECT_THAT(bug, is_refusal(500, "its log says why"));
  EXPECT_THAT(bug.head + bug.body, testing::Not(HasSubstr("secret")));
}

TEST(WebServer, WhatIsNotHttpReachesNoRoute) {
  const auto web = serve_samples();
  EXPECT_EQ(RawHttp{web->port()}.send("GET /hello/a NOT/HTTP\r\n\r\n").receive().status, 400);
  EXPECT_EQ(post_chunks(web->port(), "z\r\nx\r\n0\r\n\r\n").status, 400);
  EXPECT_GE(post_chunks(web->port(), std::string(1'000'000, '0')).status, 400);
}

TEST(WebServer, SendsTextInGzipToAClientThatTakesIt) {
  const auto web = serve_samples();
  const RawReply reply = http_get(web->port(), "/hello/you", "Accept-Encoding: br, gzip\r\n");
  EXPECT_THAT(reply.head, HasSubstr("Content-Encoding: gzip"));
  EXPECT_THAT(reply.body, testing::StartsWith("\x1f\x8b"));
  EXPECT_EQ(
      http_post(web->port(), "/echo", bytes_of(reply.body), "Content-Encoding: gzip\r\n").body,
      "you");
}

TEST(WebServer, AHeadIsBoundedAndRangesAreIgnored) {
  const auto web = serve_samples();
  std::string many_headers;
  for (int i = 0; i < 10'000; ++i) many_headers += "A: b\r\n";
  EXPECT_EQ(http_get(web->port(), "/hello/a", many_headers).status, 431);
  EXPECT_THAT(http_get(web->port(), "/hello/a", "A: " + std::string(16'384, 'b') + "\r\n"),
              is_refusal(431, "16 KiB"));
  std::string ranges = "Range: bytes=0-0";
  for (int i = 0; i < 4'000; ++i) ranges += ",-";
  EXPECT_EQ(http_get(web->port(), "/hello/whole", ranges + "\r\n").body, "whole");
}

TEST(WebServer, ABodyIsBoundedHoweverItIsSent) {
  const auto web = serve_samples();
  const std::uint16_t port = web->port();
  for (const std::size_t size : {kEchoLimit, kEchoLimit + 1}) {
    const std::string body(size, 'x');
    for (const RawReply& reply :
         {http_post(port, "/echo", bytes_of(body)),
          post_chunks(port,
                      fmt::format("1\r\nx\r\n{:x}\r\n{}\r\n0\r\n\r\n", size - 1, body.substr(1))),
          http_post(port, "/echo", bytes_of(gzipped(body)), "Content-Encoding: gzip\r\n"),
          http_post(port, "/echo", in_brotli(body), "Content-Encoding: br\r\n")}) {
      if (size == kEchoLimit) {
        EXPECT_TRUE(reply.body == body) << reply.head;
      } else {
        EXPECT_THAT(reply, is_refusal(413, "The body is over"));
      }
    }
  }
  EXPECT_THAT(http_post(port, "/echo", bytes_of("plain"), "Content-Encoding: gzip\r\n"),
              is_refusal(400, "wrongly encoded"));
}

TEST(WebServer, SendingAByteAtATimeBuysNoTime) {
  const auto drip = [](const WebLimits& limits, std::string_view opening) {
    const auto web = serve_samples(limits);
    RawHttp slow{web->port()};
    slow.send(opening);
    EXPECT_TRUE(comes_true([&] { return slow.send("x").has_news(); }));
    return slow.receive();
  };
  EXPECT_THAT(drip({.head_time = 500ms}, "GET /hello/"), is_refusal(408, "The request"));
  EXPECT_THAT(drip({.body_time = 200ms}, "POST /echo HTTP/1.1\r\nContent-Length: 99999\r\n\r\n"),
              is_refusal(408, "The body"));
}

TEST(WebServer, IdleAndSlowClientsMakeWayForAPromptOne) {
  const auto web = serve_samples({.connections = 4, .head_time = 1h, .body_time = 1h});
  for (const char* opening : {"", "GET /hel", "POST /echo HTTP/1.1\r\nContent-Length: 9\r\n\r\n"}) {
    std::vector<RawHttp> idlers;
    for (int i = 0; i < 40; ++i) idlers.emplace_back(web->port()).send(opening);
    EXPECT_EQ(http_get(web->port(), "/hello/prompt").body, "prompt") << opening;
    EXPECT_TRUE(
        comes_true([&] { return std::ranges::count_if(idlers, &RawHttp::has_news) >= 36; }));
  }
}

TEST(WebServer, AClientThatReadsNothingMakesWayToo) {
  const auto web = serve_samples({.connections = 1, .reply_time = 1h});
  RawHttp deaf{web->port()};
  deaf.send("GET /large HTTP/1.1\r\n\r\n");
  ASSERT_TRUE(comes_true([&] { return deaf.has_news(); }));
  EXPECT_EQ(http_get(web->port(), "/hello/prompt").body, "prompt");
  EXPECT_LT(deaf.receive().body.size(), kLargeReply);
}

TEST(WebServer, AllRequestsTogetherHoldOnlySoMuch) {
  const auto web = serve_samples({.bytes_held = 1000});
  EXPECT_THAT(http_get(web->port(), "/large"), is_refusal(503, "downloads"));
  const RawReply upload = http_post(web->port(), "/echo", bytes_of(std::string(1001, 'x')));
  EXPECT_THAT(upload, is_refusal(503, "uploads"));
  EXPECT_THAT(upload.head, HasSubstr("Retry-After"));
}

TEST(WebServer, UploadsThatStallOneByteShortMakeWayForAPromptOne) {
  const auto web = serve_samples({.bytes_held = 1000, .body_time = 1h});
  const std::string half(499, 'x');
  std::vector<RawHttp> stalled;
  for (int i = 0; i < 2; ++i) {
    stalled.emplace_back(web->port())
        .send("POST /echo HTTP/1.1\r\nContent-Length: 500\r\n\r\n" + half);
  }
  // Once the server holds both, the prompt one fits only in the place of one of them.
  ASSERT_TRUE(comes_true([&] {
    const RawReply prompt = http_post(web->port(), "/echo", bytes_of(half));
    return prompt.body == half && std::ranges::any_of(stalled, &RawHttp::has_news);
  }));
  EXPECT_THAT(std::ranges::find_if(stalled, &RawHttp::has_news)->receive(),
              is_refusal(503, "uploads"));
  const std::string all(1000, 'x');
  EXPECT_EQ(http_post(web->port(), "/echo", bytes_of(all)).body, all);
}

TEST(WebServer, ASmallUploadThatIsSlowOutlastsLargeOnesThatStall) {
  const auto web = serve_samples({.bytes_held = 2 * kEchoLimit - 2, .body_time = 1h});
  RawHttp slow{web->port()};
  slow.send("POST /echo HTTP/1.1\r\nContent-Length: 2\r\n\r\na");
  ASSERT_EQ(http_get(web->port(), "/hello/a").status, 200);
  std::vector<RawHttp> stalled;
  for (int i = 0; i < 2; ++i) {
    stalled.emplace_back(web->port())
        .send(fmt::format("POST /echo HTTP/1.1\r\nContent-Length: {}\r\n\r\n", kEchoLimit))
        .send(std::string(kEchoLimit - 1, 'x'));
  }
  ASSERT_TRUE(comes_true(
      [&] { return slow.has_news() || std::ranges::any_of(stalled, &RawHttp::has_news); }));
  EXPECT_EQ(slow.send("b").receive().body, "ab");
}

TEST(WebServer, RefusesATakenPortAndEndsWithClientsConnected) {
  auto web = serve_samples({.head_time = 1h});
  const auto second = WebServer::start(IpAddress::parse("127.0.0.1"), web->port(), {}, {}, {});
  ASSERT_FALSE(second);
  EXPECT_THAT(second.error().message, HasSubstr(std::to_string(web->port())));
  RawHttp idle{web->port()};
  ASSERT_EQ(http_get(web->port(), "/hello/a").status, 200);
  web.reset();
  EXPECT_EQ(idle.receive().status, 0);
}

}  // namespace
}  // namespace tutti
