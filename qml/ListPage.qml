pragma ComponentBehavior: Bound

import QtQuick
import QtQuick.Layouts
import Ferrule.Models

// A sheet of rows, or of tiles.
StepPage {
    id: page

    required property SheetModel sheet
    readonly property var rows: sheet.rows
    readonly property int tilesAcross: rows.length > 12 && Style.upright ? 3 : 4
    readonly property var blank: ({ title: "", detail: "", mark: "", acts: false })

    mainEnabled: sheet.mainEnabled
    mainText: sheet.mainText
    otherText: sheet.otherText

    heading: [
        SheetHeading {
            sheet: page.sheet
        },
        RowLayout {
            Layout.fillHeight: false
            Layout.preferredHeight: (Style.upright ? 23 : 26) * Style.mm
            spacing: Style.gap / 2
            visible: page.sheet.pictures.length > 0

            Repeater {
                model: page.sheet.pictures

                CaptionedPicture {
                    required property var modelData

                    caption: modelData.caption
                    image: modelData.image
                }
            }
        }
    ]

    // Qt 6.4's qmllint does not know callLater to be a method.
    Component.onCompleted: Qt.callLater(list.showRow, sheet.topRow()) // qmllint disable type
    onMainChosen: sheet.pressMain()
    onOtherChosen: sheet.pressOther()

    Connections {
        function onTurned(): void {
            list.showRow(page.sheet.topRow());
            tiles.showRow(0);
        }

        target: page.sheet
    }
    // By count, so that a list keeps its place when a row changes.
    ChoiceList {
        id: list

        model: visible ? page.rows.length : 0
        visible: page.sheet.kind === "list"

        delegate: SheetRow {
            required property int index

            row: page.rows[index] ?? page.blank
            width: ListView.view.width

            onClicked: page.sheet.choose(index, list.topRow())
        }
    }
    ChoiceList {
        id: tiles

        model: visible ? Math.ceil(page.rows.length / page.tilesAcross) : 0
        visible: page.sheet.kind === "tiles"

        delegate: Row {
            id: line

            required property int index

            spacing: Style.gap
            width: ListView.view.width

            Repeater {
                model: Math.max(0, Math.min(page.tilesAcross, page.rows.length - line.index * page.tilesAcross))

                Tile {
                    required property int index
                    readonly property int number: line.index * page.tilesAcross + index

                    row: page.rows[number] ?? page.blank
                    width: (line.width + Style.gap) / page.tilesAcross - Style.gap

                    onClicked: page.sheet.choose(number, 0)
                }
            }
        }
    }
}
