import QtQuick
import QtQuick.Layouts
import Ferrule.Models

// A sheet's way back, its title and its hint.
ColumnLayout {
    id: heading

    required property SheetModel sheet

    spacing: Style.gap / 2

    RowLayout {
        spacing: Style.gap

        ActionButton {
            glyph: "previous"
            text: qsTr("Back")
            visible: heading.sheet.canGoBack

            onClicked: heading.sheet.back()
        }
        PlainText {
            Layout.fillWidth: true
            Layout.preferredHeight: Style.target
            font.bold: true
            font.pixelSize: Style.largeText
            fontSizeMode: Text.Fit
            minimumPixelSize: Style.smallText
            text: heading.sheet.title
            wrapMode: Text.Wrap
        }
    }
    Hint {
        font.pixelSize: heading.sheet.pictures.length > 0 ? Style.smallText : Style.bodyText
        text: heading.sheet.hint
    }
}
