#pragma once

#include "app/shift/shift.h"
#include "drivers/scope_feed.h"
#include "workflow/practice.h"

#include <QImage>
#include <QObject>
#include <QThread>
#include <opencv2/core/mat.hpp>

#include <atomic>

namespace ferrule::kiosk {

/// A saved inspection with its picture, ready to be shown.
struct ShownResult {
    record::EventId id;
    record::Inspection inspection;
    cv::Mat1b picture; ///< Empty if the evidence cannot be read.
    QImage overlay;
};

/// What the screens show, as it was after one action.
struct Snapshot {
    std::vector<record::Job> jobs;             ///< To choose from, while no job is open.
    std::optional<workflow::StationView> view; ///< While one is.
    std::optional<ShownResult> result;
    std::vector<workflow::PracticeLabel> practiceLabels;
    record::Totals totals;
    std::int64_t unsent = 0;
    bool takesStills = false;
    bool hasPractice = false;
    std::optional<std::uintmax_t> lowStorage;
    std::optional<int> battery;
};

/// Does all that can take time, the disk, the grader and the scope, away from the UI thread. Actions run in
/// the order in which they were asked for. Signals arrive on the UI thread.
class Backend : public QObject {
    Q_OBJECT

public:
    explicit Backend(app::ShiftOptions options);
    ~Backend() override;

    /// Opens the job that the options name, the only one, or the last one used; else lists the jobs.
    void start();
    void openJob(const std::string& id);
    void openPractice(bool afresh);
    void closeJob();
    void refresh();

    /// Runs an action on the open job, if there is one, and then sends a snapshot.
    void act(std::function<void(app::Shift&)> action);

    /// Grades the next frame that the scope streams.
    void captureNextFrame();

    /// Reads from the open job. `read` returns what is then run on the UI thread.
    void fetch(std::function<std::function<void()>(app::Shift&)> read);

    [[nodiscard]] bool isBusy() const { return pending_ > 0; }

    [[nodiscard]] static ShownResult show(record::Store& store, const record::EventId& id,
                                          record::Inspection inspection);

signals:
    void changed(const ferrule::kiosk::Snapshot& snapshot);
    void acting(); ///< On something that the user asked for.
    void busyChanged();
    void failed(const QString& message);
    void stillIgnored(const QString& file);
    void scopeChanged(const QString& name, const QString& trouble);
    void previewed(const QImage& picture);

private:
    enum class Asker { User, Timer };

    void post(std::function<void()> work, Asker asker = Asker::User);
    void onUiThread(std::function<void()> work);
    void open(const std::string& job, bool practice);
    void close();
    [[nodiscard]] Snapshot snapshot();
    void takeFrame(Frame frame, bool isStill);
    void preview(const Frame& frame);
    void watch(Frame frame);

    const app::ShiftOptions options_;
    QThread thread_;
    QObject worker_;
    int pending_ = 0;

    // Of the worker's thread.
    std::unique_ptr<app::Shift> shift_;
    std::unique_ptr<drivers::ScopeFeed> feed_;
    std::optional<ShownResult> shown_;
    std::string scopeName_;

    // Shared with the feed's thread.
    std::atomic<std::chrono::steady_clock::time_point> frameWantedAt_{};
    std::atomic<bool> previewWanted_ = false;
    std::atomic<bool> previewUnderWay_ = false;
    std::atomic<bool> watchUnderWay_ = false;
};

/// A copy of a gray or blue-green-red picture, no wider than a screen needs.
[[nodiscard]] QImage toImage(const cv::Mat& picture);

} // namespace ferrule::kiosk
