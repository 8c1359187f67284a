#pragma once

#include "report/draw/document.h"
#include "report/handover/handover.h"

namespace ferrule::report {

/// A PDF of the parts that were replaced, are to be replaced, or failed on receipt, each with its pictures.
class ReturnSheet {
public:
    ReturnSheet(const workflow::OpenJob& open, const Letterhead& letterhead);

    void add(const LinkView& link);
    [[nodiscard]] std::string finish();

private:
    /// A FAIL or an objection, and the inspection whose picture shows it.
    struct Complaint {
        std::string label;
        record::Entry entry;
        std::optional<record::Inspection> seen;
    };

    /// A part that goes back. A trunk or a twin module has several labels.
    struct Rejected {
        record::Part part;
        std::string why;
        std::vector<std::string> labels;
        std::vector<Complaint> complaints;
    };

    /// A cable, or the module at one of its ends, as one link's history shows it.
    struct Installed {
        record::Part part;
        std::vector<const record::Entry*> fails;
        std::int64_t replacedMs = 0;
    };

    /// The parts that each place has had, oldest first, by the cable's index and the module's end. The end is
    /// empty for the cable itself.
    using PartsByPlace = std::map<std::pair<std::size_t, std::string>, std::vector<Installed>>;

    [[nodiscard]] static PartsByPlace partsOf(const LinkView& link);

    /// `key` is the same in every link that has the part.
    void reject(const LinkView& link, const record::Cable& cable, const std::string& key,
                const Installed& installed, const std::string& why);
    void print(Rejected& rejected, int number);

    const workflow::OpenJob& open_;
    Document document_;
    std::vector<Rejected> rejected_;
    std::map<std::string, std::size_t> indexOfKey_;
};

} // namespace ferrule::report
