#pragma once

namespace tutti {

// Discards standard error while it lives. Drivers print pages there about a missing device, which
// we report in one sentence.
class HushedErrors {
 public:
  HushedErrors();
  HushedErrors(const HushedErrors&) = delete;
  HushedErrors& operator=(const HushedErrors&) = delete;
  ~HushedErrors();

 private:
  int usual_;
};

}  // namespace tutti
