#pragma once

#include <functional>
#include <future>
#include <utility>
#include <vector>

namespace ferrule {

/// Prepares a long row of items on a second thread, a batch at a time, while the caller's thread visits the
/// batch before. Items are visited in the order in which they were added.
template <typename Item>
class Pipeline {
public:
    using Step = std::function<void(Item&)>;

    /// `prepare` must touch nothing that the caller's thread changes. A batch ends when its items' weights
    /// reach `batchWeight`.
    Pipeline(std::size_t batchWeight, Step prepare, Step visit)
        : batchWeight_(batchWeight), prepare_(std::move(prepare)), visit_(std::move(visit)) {}
    Pipeline(const Pipeline&) = delete;
    Pipeline& operator=(const Pipeline&) = delete;

    void add(Item item, std::size_t weight = 1) {
        waiting_.push_back(std::move(item));
        waitingWeight_ += weight;
        if (waitingWeight_ >= batchWeight_) {
            passOn(std::launch::async);
        }
    }

    /// Visits the items that are still waiting. Less than one batch in all needs no second thread.
    void finish() {
        passOn(preparing_.valid() ? std::launch::async : std::launch::deferred);
        passOn(std::launch::deferred);
    }

private:
    void passOn(std::launch how) {
        auto prepared = preparing_.valid() ? preparing_.get() : std::vector<Item>{};
        waitingWeight_ = 0;
        preparing_ = std::async(how, [this, batch = std::exchange(waiting_, {})]() mutable {
            for (auto& item : batch) {
                prepare_(item);
            }
            return std::move(batch);
        });
        for (auto& item : prepared) {
            visit_(item);
        }
    }

    std::size_t batchWeight_;
    Step prepare_;
    Step visit_;
    std::vector<Item> waiting_;
    std::size_t waitingWeight_ = 0;
    /// Declared last, so that the thread ends before the members that it uses are destroyed.
    std::future<std::vector<Item>> preparing_;
};

} // namespace ferrule
