import QtQuick
import Ferrule.Models

StepPage {
    id: page

    required property SheetModel sheet

    mainEnabled: sheet.draft !== ""
    mainText: qsTr("OK")

    heading: [
        EntryField {
            sheet: page.sheet
        },
        Hint {
            color: Style.text
            font.pixelSize: Style.bodyText
            text: page.sheet.hint
        }
    ]

    onMainChosen: sheet.submit()

    KeyGrid {
        columns: 4
        keys: ["1", "2", "3", "erase", "4", "5", "6", ".", "7", "8", "9", "0"]
        textSize: 1.4 * Style.titleText

        onKeyChosen: key => key === "erase" ? page.sheet.erase() : page.sheet.type(key)
    }
}
