#include "record/json_fields.h"
#include "record/plan.h"

#include <rapidjson/writer.h>

// A plan is the one payload so large that building a tree of it, only to print that, is too slow.
namespace ferrule::record {
namespace {

constexpr std::size_t usualLinkBytes = 1000;

using Stream = rapidjson::Writer<rapidjson::StringBuffer, rapidjson::UTF8<>, rapidjson::UTF8<>,
                                 rapidjson::CrtAllocator, rapidjson::kWriteValidateEncodingFlag>;

struct FieldStreamer {
    Stream& out;

    template <typename T>
    void operator()(const char* name, const T& value) const {
        out.Key(name);
        put(value);
    }

    template <typename T>
    void optional(const char* name, const T& value) const {
        if (value != T{}) {
            (*this)(name, value);
        }
    }

    template <typename T>
    void put(const T& value) const {
        bool isWritten = true;
        if constexpr (std::is_same_v<T, std::string>) {
            isWritten = out.String(value.data(), static_cast<rapidjson::SizeType>(value.size()));
        } else if constexpr (std::is_same_v<T, bool>) {
            out.Bool(value);
        } else if constexpr (std::is_same_v<T, int>) {
            out.Int(value);
        } else if constexpr (std::is_same_v<T, double>) {
            isWritten = out.Double(value);
        } else if constexpr (NamedEnum<T>) {
            put(nameOf(value));
        } else if constexpr (requires { value.has_value(); }) {
            put(value.value());
        } else if constexpr (requires { value.begin(); }) {
            out.StartArray();
            for (const auto& item : value) {
                put(item);
            }
            out.EndArray();
        } else {
            write(out, value);
        }
        if (!isWritten) {
            throw Failure("the plan holds a text that is not UTF-8, or a number that is not finite");
        }
    }
};

} // namespace

#define FERRULE_PLAN_FIELDS(Type, statements)                                                                \
    FERRULE_JSON_FIELDS(Type, statements)                                                                    \
    void write(Stream& out, const Type& it) {                                                                \
        const FieldStreamer field{out};                                                                      \
        out.StartObject();                                                                                   \
        statements out.EndObject();                                                                          \
    }

FERRULE_PLAN_FIELDS(Place, {
    field.optional("hall", it.hall);
    field.optional("cabinet", it.cabinet);
    field.optional("rack_unit", it.rackUnit);
    field.optional("device", it.device);
    field.optional("port", it.port);
    field.optional("slot", it.slot);
})

FERRULE_PLAN_FIELDS(FaceType, {
    field("connector", it.connector);
    field.optional("polish", it.polish);
    field.optional("mode", it.mode);
})

FERRULE_PLAN_FIELDS(End, {
    field("key", it.key);
    field("name", it.name);
    field.optional("place", it.place);
    field("type", it.type);
    field.optional("pinned", it.pinned);
    field("positions", it.positions);
    field.optional("module", it.module);
    field.optional("label", it.label);
})

FERRULE_PLAN_FIELDS(Cable, {
    field("key", it.key);
    field("label", it.label);
    field.optional("fiber", it.fiber);
    field.optional("polarity", it.polarity);
    field.optional("length_m", it.lengthM);
    field("ends", it.ends);
    field.optional("named_after_ports", it.namedAfterPorts);
})

FERRULE_PLAN_FIELDS(Link, {
    field("key", it.key);
    field("label", it.label);
    field.optional("speed_gbps", it.speedGbps);
    field("cables", it.cables);
    field("planned", it.planned);
    field.optional("lacks_cable", it.lacksCable);
})

FERRULE_JSON_FIELDS(LeftOutRow, {
    field("row", it.row);
    field.optional("cable", it.cable);
    field("ends", it.ends);
    field("why", it.why);
})

FERRULE_JSON_FIELDS(Part, {
    field("kind", it.kind);
    field.optional("number", it.number);
    field.optional("serial", it.serial);
    field.optional("lot", it.lot);
})

FERRULE_JSON_FIELDS(NicSlot, {
    field("device", it.device);
    field.optional("slot", it.slot);
    field.optional("port", it.port);
    field.optional("interface", it.interface);
    field.optional("address", it.address);
    field.optional("mac", it.mac);
    field.optional("number", it.number);
    field.optional("serial", it.serial);
})

std::string jsonOf(const Link& link) {
    rapidjson::StringBuffer text(nullptr, usualLinkBytes);
    Stream stream(text);
    write(stream, link);
    return {text.GetString(), text.GetSize()};
}

} // namespace ferrule::record
