#include "server/http/api/page_files.hpp"

namespace tutti {
namespace {

struct PageFile {
  std::string_view name;
  std::string_view content;
};

constexpr auto kPageFiles = std::to_array<PageFile>({
#include "server/http/page_files.inc"
});

std::string content_type_of(std::string_view name) {
  if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  return name.ends_with(".svg") ? "image/svg+xml" : "text/html; charset=utf-8";
}

Route viewer_route(const std::filesystem::path& file, std::string content_type) {
  return {"GET", "/" + file.filename().string(),
          [file, type = std::move(content_type)](const WebRequest& /*request*/) {
            if (std::error_code ignored; std::filesystem::exists(file, ignored))
              return WebReply{.content_type = type, .file = file};
            return refusal(HttpStatus::not_found,
                           "This server was built without the viewer; `./run serve` builds it.");
          }};
}

}  // namespace

std::vector<Route> page_routes(const std::filesystem::path& share_dir) {
  std::vector routes{viewer_route(share_dir / "viewer.wasm.gz", "application/octet-stream"),
                     viewer_route(share_dir / "viewer-licences.txt", "text/plain; charset=utf-8")};
  for (const PageFile& file : kPageFiles) {
    routes.push_back({"GET", file.name == "index.html" ? "/" : "/" + std::string{file.name},
                      [&file](const WebRequest& /*request*/) {
                        return WebReply{.content_type = content_type_of(file.name),
                                        .body = std::string{file.content}};
                      }});
  }
  return routes;
}

}  // namespace tutti
