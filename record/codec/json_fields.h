#pragma once

#include "core/json_reader.h"
#include "record/codec/stored_json.h"

namespace ferrule::record {

/// Writes a struct's fields by name. An optional field is left out if it has its type's default value.
struct FieldWriter {
    Json& out;

    template <typename T>
    void operator()(const char* name, const T& value) const {
        out[name] = value;
    }

    template <typename T>
    void optional(const char* name, const T& value) const {
        if (value != T{}) {
            out[name] = value;
        }
    }

    template <typename T>
    void optional(const char* name, const std::optional<T>& value) const {
        if (value) {
            out[name] = *value;
        }
    }

    /// Always written, and may be absent when read.
    template <typename T>
    void defaulted(const char* name, const T& value) const {
        out[name] = value;
    }
};

} // namespace ferrule::record

/// Defines how a type is read from a list of `field("name", it.member)` statements.
#define FERRULE_JSON_READER(Type, statements)                                                                \
    void readJson(const JsonReader& field, std::type_identity_t<Type>& it) {                                 \
        statements                                                                                           \
    }

/// Defines how a type is written and read from one list of statements, so that the two cannot drift apart.
#define FERRULE_JSON_FIELDS(Type, statements)                                                                \
    void to_json(nlohmann::json& out, const Type& it) {                                                      \
        out = nlohmann::json::object();                                                                      \
        const FieldWriter field{out};                                                                        \
        statements                                                                                           \
    }                                                                                                        \
    FERRULE_JSON_READER(Type, statements)
