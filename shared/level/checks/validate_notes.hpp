#pragma once

#include "shared/level/validate_report.hpp"

namespace tutti {

void check_editor_notes(const EditorNotes& notes, FaultReport& report);

}  // namespace tutti
