pragma ComponentBehavior: Bound
import QtQuick
import Ferrule.Models

Window {
    id: window

    required property KioskModel kiosk
    readonly property LoopModel loop: kiosk.loop
    readonly property string step: loop.step

    readonly property SheetModel sheet: kiosk.sheet
    readonly property string sheetKind: sheet.kind
    readonly property bool hasResult: kiosk.result.verdict !== ""
    // The one that is enlarged. A scan, a new step or a new sheet closes it.
    property int fiber: -1
    readonly property Component page: {
        if (fiber >= 0)
            return fiberPage;
        switch (sheetKind || step) {
        case "list": case "tiles": return listPage;
        case "keypad": return keypadPage;
        case "keyboard": return keyboardPage;
        case "picture": return picturePage;
        case "result": return savedResultPage;
        case "scan": return scanPage;
        case "pick_end": return endPage;
        case "unplug": case "mismatch": return warningPage;
        case "clean": return cleanPage;
        case "look": return lookPage;
        case "verdict": return hasResult ? verdictPage : warningPage;
        default: return kiosk.started && step === "" ? jobPage : null;
        }
    }
    property StepPage shownPage: null

    // Qt 6.4's Loader cannot make a bound component.
    function showPage(): void {
        if (shownPage) {
            shownPage.visible = false;
            shownPage.destroy();
        }
        shownPage = page ? page.createObject(stage) as StepPage : null;
    }

    color: Style.ground
    height: 800
    title: qsTr("Ferrule")
    width: 480

    onClosing: close => close.accepted = kiosk.mayClose
    onPageChanged: showPage()
    onSheetKindChanged: fiber = -1
    onStepChanged: fiber = -1

    Binding {
        property: "screen"
        target: Style
        value: Qt.size(turned.width, turned.height)
    }
    Connections {
        function onEscaped(): void {
            if (window.fiber >= 0)
                window.fiber = -1;
            else
                window.sheet.back();
        }

        function onPressed(): void {
            window.shownPage?.press();
        }

        function onScanned(): void {
            window.fiber = -1;
        }

        target: window.kiosk.keys
    }
    Item {
        id: turned

        readonly property bool sideways: window.kiosk.screenTurn % 180 !== 0

        anchors.centerIn: parent
        height: sideways ? window.width : window.height
        rotation: window.kiosk.screenTurn
        width: sideways ? window.height : window.width

        StatusBar {
            id: status

            height: visible ? implicitHeight : 0
            kiosk: window.kiosk
            visible: window.step !== ""
            width: parent.width
        }
        Item {
            id: stage

            anchors.bottom: parent.bottom
            anchors.top: status.bottom
            width: parent.width
        }
        NoticeBar {
            // It would cover the keys that are needed next.
            readonly property bool besideKeypad: !Style.upright && window.sheetKind === "keypad"

            text: window.kiosk.keys.typed !== "" ? window.kiosk.keys.typed : window.kiosk.notice
            width: Style.upright ? parent.width - 2 * Style.gap : besideKeypad ? Style.sideShare * parent.width : (1 - Style.sideShare) * parent.width - 3 * Style.gap
            x: besideKeypad ? parent.width - width - Style.gap : Style.gap
            y: status.height + Style.gap + (besideKeypad ? Style.target + Style.gap : 0)

            onClicked: window.kiosk.notice = ""
        }
    }
    Component {
        id: jobPage

        JobPage {
            kiosk: window.kiosk
        }
    }
    Component {
        id: listPage

        ListPage {
            sheet: window.sheet
        }
    }
    Component {
        id: keypadPage

        KeypadPage {
            sheet: window.sheet
        }
    }
    Component {
        id: keyboardPage

        KeyboardPage {
            sheet: window.sheet
        }
    }
    Component {
        id: picturePage

        PicturePage {
            scope: window.kiosk.scope
            sheet: window.sheet

            onMainChosen: window.loop.capture()
        }
    }
    Component {
        id: scanPage

        ScanPage {
            kiosk: window.kiosk
        }
    }
    Component {
        id: endPage

        EndPage {
            loop: window.loop
        }
    }
    Component {
        id: warningPage

        WarningPage {
            loop: window.loop

            onOtherChosen: window.sheet.open("more")
        }
    }
    Component {
        id: cleanPage

        CleanPage {
            loop: window.loop

            onOtherChosen: window.sheet.open("more")
        }
    }
    Component {
        id: lookPage

        LookPage {
            busy: window.kiosk.busy
            loop: window.loop
            scope: window.kiosk.scope

            onOtherChosen: window.sheet.open("more")
        }
    }
    Component {
        id: verdictPage

        VerdictPage {
            loop: window.loop
            result: window.kiosk.result

            onFiberChosen: chosen => window.fiber = chosen
            onOtherChosen: window.sheet.open("more")
        }
    }
    Component {
        id: savedResultPage

        ResultView {
            mainText: window.sheet.mainText
            otherText: window.sheet.otherText
            remark: window.sheet.hint
            result: window.sheet.result

            onFiberChosen: chosen => window.fiber = chosen
            onMainChosen: window.sheet.pressMain()
            onOtherChosen: window.sheet.pressOther()
        }
    }
    Component {
        id: fiberPage

        FiberPage {
            fiber: window.fiber
            result: window.sheetKind === "result" ? window.sheet.result : window.kiosk.result

            onMainChosen: window.fiber = -1
        }
    }
}
