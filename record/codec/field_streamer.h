#pragma once

#include "core/say.h"
#include "core/text.h"
#include "record/codec/json_fields.h"

#include <cmath>

namespace ferrule::record {

/// Writes a struct's fields straight into a text, in the order in which they are listed. This is for plans
/// and for the states of links, which are so many that building a tree, only to print that, is too slow.
struct FieldStreamer {
    std::string& out;

    template <typename T>
    void operator()(const char* name, const T& value) const {
        separate();
        out.append("\"").append(name).append("\":");
        put(value);
    }

    template <typename T>
    void optional(const char* name, const T& value) const {
        if (value != T{}) {
            (*this)(name, value);
        }
    }

    template <typename T>
    void optional(const char* name, const std::optional<T>& value) const {
        if (value) {
            (*this)(name, *value);
        }
    }

    void separate() const {
        if (out.back() != '{' && out.back() != '[') {
            out += ',';
        }
    }

    void putText(const std::string& text) const {
        if (std::ranges::all_of(text,
                                [](char it) { return it >= ' ' && it <= '~' && it != '"' && it != '\\'; })) {
            out.append("\"").append(text).append("\"");
        } else if (isUtf8(text)) {
            out += Json(text).dump();
        } else {
            throw Failure(translatable("the plan holds a text that is not UTF-8"));
        }
    }

    template <typename T>
    void put(const T& value) const {
        if constexpr (std::is_convertible_v<T, std::string>) {
            putText(value);
        } else if constexpr (std::is_same_v<T, bool>) {
            out += value ? "true" : "false";
        } else if constexpr (std::is_integral_v<T>) {
            out += std::to_string(value);
        } else if constexpr (std::is_same_v<T, double>) {
            if (!std::isfinite(value)) {
                throw Failure(translatable("the plan holds a number that is not finite"));
            }
            out += Json(value).dump();
        } else if constexpr (NamedEnum<T>) {
            putText(nameOf(value));
        } else if constexpr (requires { value.has_value(); }) {
            put(value.value());
        } else if constexpr (requires { value.begin(); }) {
            out += '[';
            for (const auto& item : value) {
                separate();
                put(item);
            }
            out += ']';
        } else if constexpr (requires { value.second; }) {
            out += '[';
            put(value.first);
            out += ',';
            put(value.second);
            out += ']';
        } else {
            write(*this, value);
        }
    }
};

void write(const FieldStreamer& field, const Place& it);
void write(const FieldStreamer& field, const Part& it);

} // namespace ferrule::record

#define FERRULE_JSON_STREAMER(Type, statements)                                                              \
    void write(const FieldStreamer& field, const Type& it) {                                                 \
        field.out += '{';                                                                                    \
        statements field.out += '}';                                                                         \
    }

/// For a type that is streamed and read.
#define FERRULE_STREAMED_FIELDS(Type, statements)                                                            \
    FERRULE_JSON_READER(Type, statements)                                                                    \
    FERRULE_JSON_STREAMER(Type, statements)

/// For a type that is also written as a part of other JSON.
#define FERRULE_STREAMED_AND_JSON_FIELDS(Type, statements)                                                   \
    FERRULE_JSON_FIELDS(Type, statements)                                                                    \
    FERRULE_JSON_STREAMER(Type, statements)
