#include "record/store/cache/link_row.h"

#include "core/say.h"
#include "record/codec/plan_text.h"
#include "record/codec/stored_json.h"
#include "record/store/packing.h"

namespace ferrule::record {
namespace {

template <typename Read>
auto readPacked(const std::string& bytes, const Read& read) {
    try {
        return read(unpacked(bytes));
    } catch (const Failure&) {
        throw Failure(
            say("the record's cache is damaged; 'ferrule verify --rebuild' makes it again from the events"));
    }
}

} // namespace

LinkRow::LinkRow(const Rows& row)
    : brief_{std::nullopt, row.integer(1) != 0, row.integer(2) != 0, toHex(row.text(3)), toHex(row.text(4))},
      link_(row.text(5)), state_(row.text(6)) {
    if (row.integer(0) != 0) {
        brief_.level = static_cast<int>(row.integer(0));
    }
}

Link LinkRow::link() const {
    return readPacked(link_, linkIn);
}

LinkRecord LinkRow::record() const {
    LinkRecord record{link(), readPacked(state_, linkStateIn)};
    auto& state = record.state;
    state.level = brief_.level;
    state.isSigned = brief_.isSigned;
    state.isFlawless = brief_.isFlawless;
    state.seal = brief_.seal;
    state.eventsHash = brief_.eventsHash;
    return record;
}

} // namespace ferrule::record
