#pragma once

#include "drivers/practice_scope.h"
#include "workflow/station.h"

namespace ferrule::app {

struct ShiftOptions {
    std::filesystem::path dataFolder;
    std::string job;
    std::string scope; ///< Its address. If empty: the practice scope in practice, else the last one used.
    bool practice = false;
    std::string scopeProfile; ///< Its file.
};

/// A job's store, its station and its scope, put together for the kiosk or the terminal. Throws Failure.
class Shift {
public:
    explicit Shift(const ShiftOptions& options);

    [[nodiscard]] workflow::Station& station() { return station_; }
    [[nodiscard]] record::Store& store() { return *store_; }
    [[nodiscard]] drivers::Scope& scope() { return *scope_; }

    /// Call after each step, so that the practice scope shows the plug that is to be looked at.
    void stagePractice();

    /// A frame of this shift's scope, for the station.
    [[nodiscard]] workflow::Capture captureOf(Frame frame, const std::string& scopeName) const;

private:
    std::optional<imaging::ScopeProfile> scopeProfile_;
    std::unique_ptr<record::Store> store_;
    workflow::Station station_;
    std::unique_ptr<drivers::Scope> scope_;
};

/// The real jobs in a data folder. Makes nothing.
[[nodiscard]] std::vector<record::Job> jobsIn(const std::filesystem::path& dataFolder);

} // namespace ferrule::app
