#pragma once

#include "app/sheets/sheet.h"
#include "app/shift/shift.h"

namespace ferrule::sheets {

/// The sheet on top. A copy, so that it can go to another thread.
struct Shown {
    std::shared_ptr<const Sheet> sheet; ///< Null while the loop is in view.
    int serial = 0;                     ///< Changes with every action.
    int page = 0;                       ///< The same for as long as this sheet is open.
    bool canGoBack = false;
};

/// How loss is measured, which stays the same from link to link.
struct TestSetup {
    std::optional<int> wavelengthNm;
    std::string reference = "one-cord";
    bool fromFarEnd = false;
};

/// The open sheets of one kiosk, the last on top. While nobody is signed in, the first asks who is working.
class Desk {
public:
    explicit Desk(app::Shift& shift);

    [[nodiscard]] const Shown& shown() const { return shown_; }

    /// Does something for the user. If it throws, the same sheets stay open.
    void perform(const Action& action);
    /// The same for a touch on the sheet with this serial; it does nothing if that is no longer on top.
    void performOn(int serial, const std::function<Action(const Sheet&)>& actionOf);
    /// A scan while no sheet asks for one. It closes them all.
    void enter(const std::string& text);
    /// What was typed on a keypad or a keyboard.
    void submit(int serial, const std::string& text);
    /// Closes the sheets and locks, if nobody was there for too long.
    void reload();

    // For the sheets.
    void open(Builder builder) { stack_.push_back({std::move(builder), ++pages_}); }
    void back();
    void close() { stack_.clear(); }
    [[nodiscard]] app::Shift& shift() const { return shift_; }
    [[nodiscard]] workflow::Station& station() const { return shift_.station(); }
    [[nodiscard]] const workflow::StationView& view() const { return station().view(); }
    [[nodiscard]] const workflow::OpenJob& job() const { return station().job(); }
    [[nodiscard]] const record::EventId& jobId() const { return job().job.id; }
    [[nodiscard]] TestSetup& testSetup() { return testSetup_; }

    /// Shown on the next sheet in place of its hint.
    void tell(std::string news) { news_ = std::move(news); }
    void leaveJob() { leavesJob_ = true; }
    [[nodiscard]] bool leavesJob() const { return leavesJob_; }

private:
    struct Page {
        Builder build;
        int number = 0;
    };

    void build();

    app::Shift& shift_;
    std::vector<Page> stack_;
    int pages_ = 0;
    Shown shown_;
    std::string person_;
    std::string news_;
    record::Moment lastUsed_ = record::Moment::now();
    TestSetup testSetup_;
    bool leavesJob_ = false;
};

} // namespace ferrule::sheets
