pragma ComponentBehavior: Bound
import QtQuick
import Ferrule.Models

Window {
    id: window

    required property KioskModel kiosk
    readonly property LoopModel loop: kiosk.loop
    readonly property string step: loop.step

    // Pages that lie over the loop's own. A scan or a new step closes them.
    property bool historyOpen: false
    property int fiber: -1
    readonly property bool savedResultOpen: historyOpen && kiosk.history.result.verdict !== ""
    readonly property Component page: {
        if (fiber >= 0)
            return fiberPage;
        if (historyOpen)
            return savedResultOpen ? savedResultPage : historyPage;
        switch (step) {
        case "who": return whoPage;
        case "scan": return scanPage;
        case "pick_end": return endPage;
        case "clean": return cleanPage;
        case "look": return lookPage;
        case "verdict": return verdictPage;
        default: return kiosk.started ? jobPage : null;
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

    function backToLoop(): void {
        fiber = -1;
        historyOpen = false;
        kiosk.history.closeResult();
    }

    color: Style.ground
    height: 800
    title: qsTr("Ferrule")
    width: 480

    onPageChanged: showPage()
    onStepChanged: backToLoop()

    Binding {
        property: "screen"
        target: Style
        value: Qt.size(window.width, window.height)
    }
    Binding {
        property: "enabled"
        target: window.kiosk.keys
        value: !((window.shownPage as WhoPage)?.typing ?? false)
    }
    Connections {
        function onEscaped(): void {
            window.backToLoop();
        }

        function onPressed(): void {
            window.shownPage?.press();
        }

        function onScanned(label: string): void {
            window.backToLoop();
            if (window.step === "who")
                window.kiosk.notice = qsTr("Pick who is working, then scan.");
            else
                window.loop.scan(label);
        }

        target: window.kiosk.keys
    }
    StatusBar {
        id: status

        height: visible ? implicitHeight : 0
        kiosk: window.kiosk
        visible: window.step !== ""
        width: parent.width

        onHistoryRequested: {
            window.backToLoop();
            window.kiosk.history.load();
            window.historyOpen = true;
        }
    }
    Item {
        id: stage

        anchors.bottom: parent.bottom
        anchors.top: status.bottom
        width: parent.width
    }
    NoticeBar {
        text: window.kiosk.keys.typed !== "" ? window.kiosk.keys.typed : window.kiosk.notice
        width: Style.upright ? parent.width - 2 * Style.gap : 0.59 * parent.width - 3 * Style.gap
        x: Style.gap
        y: status.height + Style.gap

        onClicked: window.kiosk.notice = ""
    }
    // Loaded only when needed, as it takes longer than all the screens together.
    Loader {
        active: !window.kiosk.keys.enabled
        anchors.bottom: parent.bottom
        source: "ScreenKeyboard.qml"
        width: parent.width
    }
    Component {
        id: jobPage

        JobPage {
            kiosk: window.kiosk
        }
    }
    Component {
        id: whoPage

        WhoPage {
            loop: window.loop

            onJobChangeRequested: window.kiosk.closeJob()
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
        id: cleanPage

        CleanPage {
            loop: window.loop
        }
    }
    Component {
        id: lookPage

        LookPage {
            busy: window.kiosk.busy
            loop: window.loop
            scope: window.kiosk.scope
        }
    }
    Component {
        id: verdictPage

        VerdictPage {
            loop: window.loop
            result: window.kiosk.result

            onFiberChosen: chosen => window.fiber = chosen
        }
    }
    Component {
        id: historyPage

        HistoryPage {
            history: window.kiosk.history

            onMainChosen: window.backToLoop()
        }
    }
    Component {
        id: savedResultPage

        ResultView {
            mainText: qsTr("Back")
            result: window.kiosk.history.result

            onFiberChosen: chosen => window.fiber = chosen
            onMainChosen: window.kiosk.history.closeResult()
        }
    }
    Component {
        id: fiberPage

        FiberPage {
            fiber: window.fiber
            result: window.savedResultOpen ? window.kiosk.history.result : window.kiosk.result

            onMainChosen: window.fiber = -1
        }
    }
}
