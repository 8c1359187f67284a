#pragma once

#include "app/sheets/pictures.h"

#include <functional>

/// The kiosk's pages that lie over the loop: lists, questions and keypads. They are data, made away from the
/// UI thread, and one screen draws each kind.
namespace ferrule::sheets {

class Desk;

using Action = std::function<void(Desk&)>;
using Answer = std::function<void(Desk&, const std::string&)>;

struct Row {
    std::string title;
    std::string detail;
    Action action;    ///< If none, the row only informs.
    std::string mark; ///< A verdict's or a status's name, "picked" or "unpicked".
};

struct Button {
    std::string text;
    Action action;
};

struct Sheet {
    enum class Kind { List, Tiles, Keypad, Keyboard, Result, Picture };
    enum class Lens { None, Scope, PhotoCamera, LabelCamera };

    std::string title;
    std::string hint;
    std::vector<Row> rows;
    Button main;
    Button other;
    Kind kind = Kind::List;

    Answer onText; ///< Of a keypad or a keyboard, where a scanner types too.
    bool isSecret = false;
    bool asksForScan = false; ///< Else a cable's label that is scanned here opens that cable.

    std::vector<Thumbnail> pictures;
    std::optional<SeenResult> result;

    Lens lens = Lens::None; ///< Whose live view it shows.
    std::function<void(Desk&, const Frame&)> onFrame;

    bool showsDevices = false;
    bool showsSync = false;
    Action step; ///< A piece of long work. It runs again and again while this sheet is on top.
};

constexpr Names<Sheet::Kind, 6> namesOf(Sheet::Kind /*unused*/) {
    using Kind = Sheet::Kind;
    return {{{Kind::List, "list"},
             {Kind::Tiles, "tiles"},
             {Kind::Keypad, "keypad"},
             {Kind::Keyboard, "keyboard"},
             {Kind::Result, "result"},
             {Kind::Picture, "picture"}}};
}

/// Runs again after every action, so that a sheet shows the record as it is.
using Builder = std::function<Sheet(Desk&)>;

} // namespace ferrule::sheets
