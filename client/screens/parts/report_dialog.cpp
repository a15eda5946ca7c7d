#include "client/screens/parts/report_dialog.hpp"

namespace tutti {

ReportDialog::ReportDialog(const ClientSession& session, std::optional<Fingerprint> accused)
    : draft_(session.draft_report()) {
  const auto offer = [&](const Fingerprint& fingerprint, const std::string& name) {
    const bool is_self = session.self() != nullptr && session.self()->fingerprint == fingerprint;
    if (name.empty() || is_self ||
        std::ranges::count(people_, fingerprint, &Person::fingerprint) > 0)
      return;
    if (fingerprint == accused) accused_ = static_cast<int>(people_.size());
    people_.push_back({fingerprint, name});
  };
  for (const MemberState& member : session.room()->members) offer(member.fingerprint, member.name);
  for (const ChatLine& line : session.chat()) offer(line.from, line.name);
}

bool ReportDialog::run(const Page& page, const MenuEvent& event, ClientSession& session) {
  constexpr std::array kCauses{"Cheating", "Abuse in the chat", "Their name", "Something else"};
  static_assert(kCauses.size() == kReportCauseNames.size());
  Ui ui{page, event, ui_};
  ui.page().dialog({{320, 90}, {640, 540}}, "Report a player");
  if (people_.empty()) {
    ui.page().write("Nobody else has been here.", {{350, 170}, {580, 40}}, {22, kQuietInk});
    return ui.button("Close", {{350, 550}, {580, 52}}) || ui.take_back();
  }
  Stack rows = Stack::down({{350, 166}, {580, 52}}, 12);
  ui.chooser("Who", people_[accused_].name, accused_, {0, static_cast<int>(people_.size()) - 1},
             rows.next());
  ui.chooser("Why", kCauses.at(cause_), cause_, {0, static_cast<int>(kCauses.size()) - 1},
             rows.next());
  const bool is_entered = ui.text_field(comment_, "What happened?", rows.next());
  const Person& accused = people_[accused_];
  ui.page().write("The moderators are given your name, the key " + accused.fingerprint.hex() +
                      ", this moment of the match" +
                      (session.server()->chat_kept_days > 0 ? " and the room's chat." : "."),
                  {{350, 366}, {580, 96}}, {.size = 18, .color = kQuietInk, .wrap = true});
  const bool sends =
      ui.button("Send the report", {{350, 484}, {580, 54}}, Emphasis::primary) || is_entered;
  const bool is_sent = sends && session.is_connected();
  if (is_sent)
    session.report({accused.fingerprint, static_cast<ReportCause>(cause_), comment_.text(),
                    draft_.match, draft_.tick});
  return ui.button("Cancel", {{350, 550}, {580, 52}}) || ui.take_back() || is_sent;
}

}  // namespace tutti
