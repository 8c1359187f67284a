import QtQuick
import QtQuick.VirtualKeyboard

InputPanel {
    id: panel

    active: true

    // Upright, Qt's own proportions would leave keys 5 mm high.
    Binding {
        property: "keyboardDesignHeight"
        target: panel.keyboard.style
        value: 2100
        when: Style.upright
    }
}
