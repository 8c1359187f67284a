pragma ComponentBehavior: Bound
import QtQuick
import Ferrule.Models

Window {
    id: window

    required property KioskModel kiosk
    readonly property int wantedPage: kiosk.page
    // The fiber that is enlarged, or -1. A scan or another page closes it.
    property int fiber: -1
    readonly property Component page: {
        if (fiber >= 0)
            return fiberPage;
        if (kiosk.rack.device >= 0)
            return devicePage;
        switch (wantedPage) {
        case KioskModel.JobPage: return jobPage;
        case KioskModel.ScanPage: return scanPage;
        case KioskModel.LegPage: return legPage;
        case KioskModel.EndPage: return endPage;
        case KioskModel.PlugInPage: return plugInPage;
        case KioskModel.WarningPage: return warningPage;
        case KioskModel.CleanPage: return cleanPage;
        case KioskModel.LookPage: return lookPage;
        case KioskModel.ProbePage: return probePage;
        case KioskModel.VerdictPage: return verdictPage;
        case KioskModel.MenuPage: return menuPage;
        case KioskModel.TilePage: return tilePage;
        case KioskModel.RackPage: return rackPage;
        case KioskModel.CraftPage: return craftPage;
        case KioskModel.KeypadPage: return keypadPage;
        case KioskModel.KeyboardPage: return keyboardPage;
        case KioskModel.ComparisonPage: return comparisonPage;
        case KioskModel.ReadingsPage: return readingsPage;
        case KioskModel.SavedResultPage: return savedResultPage;
        case KioskModel.PicturePage: return picturePage;
        case KioskModel.ScopeTrialPage: return scopeTrialPage;
        case KioskModel.CameraPage: return cameraPage;
        default: return null;
        }
    }
    property StepPage shownPage: null
    readonly property bool twoPanes: Style.wide

    function closeEnlarged(): void {
        fiber = -1;
        kiosk.rack.device = -1;
    }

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
    onTwoPanesChanged: kiosk.setTwoPanes(twoPanes)
    onWantedPageChanged: closeEnlarged()

    Binding {
        property: "screen"
        target: Style
        value: Qt.size(turned.width, turned.height)
    }
    Connections {
        function onEscaped(): void {
            if (window.fiber >= 0 || window.kiosk.rack.device >= 0)
                window.closeEnlarged();
            else
                window.kiosk.dialog.back();
        }

        function onPressed(): void {
            window.shownPage?.press();
        }

        function onScanned(): void {
            window.closeEnlarged();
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
            visible: window.kiosk.hasJob && !(Style.upright && window.wantedPage === KioskModel.KeyboardPage)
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
            readonly property bool besideKeypad: !Style.upright && window.wantedPage === KioskModel.KeypadPage

            text: window.kiosk.keys.typed !== "" ? window.kiosk.keys.typed : window.kiosk.notice
            width: {
                if (Style.upright)
                    return parent.width - 2 * Style.gap;
                return besideKeypad ? Style.sideShare * parent.width : (1 - Style.sideShare) * parent.width - 3 * Style.gap;
            }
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
        id: scanPage

        ScanPage {
            kiosk: window.kiosk
        }
    }
    Component {
        id: endPage

        EndPage {
            loop: window.kiosk.loop

            onTypeWanted: window.kiosk.dialog.openConnectors()
        }
    }
    Component {
        id: legPage

        LegPage {
            loop: window.kiosk.loop
        }
    }
    Component {
        id: plugInPage

        PlugInPage {
            loop: window.kiosk.loop
            rack: window.kiosk.rack

            onOtherChosen: window.kiosk.dialog.openPlugMenu()
        }
    }
    Component {
        id: warningPage

        WarningPage {
            loop: window.kiosk.loop
            rack: window.kiosk.rack

            onOtherChosen: window.kiosk.dialog.openPlugMenu()
        }
    }
    Component {
        id: cleanPage

        CleanPage {
            loop: window.kiosk.loop

            onOtherChosen: window.kiosk.dialog.openPlugMenu()
        }
    }
    Component {
        id: lookPage

        LookPage {
            busy: window.kiosk.busy
            look: window.kiosk.look
            loop: window.kiosk.loop
            scope: window.kiosk.scope

            onOtherChosen: window.kiosk.dialog.openPlugMenu()
        }
    }
    Component {
        id: probePage

        ProbePage {
            loop: window.kiosk.loop
            probe: window.kiosk.probe

            onOtherChosen: window.kiosk.dialog.openPlugMenu()
        }
    }
    Component {
        id: verdictPage

        VerdictPage {
            loop: window.kiosk.loop
            rack: window.kiosk.rack
            result: window.kiosk.result

            onFiberChosen: chosen => window.fiber = chosen
            onOtherChosen: window.kiosk.dialog.openPlugMenu()
        }
    }
    Component {
        id: menuPage

        MenuPage {
            dialog: window.kiosk.dialog
            menu: window.kiosk.menu
        }
    }
    Component {
        id: tilePage

        TilePage {
            dialog: window.kiosk.dialog
            menu: window.kiosk.menu
        }
    }
    Component {
        id: rackPage

        RackPage {
            dialog: window.kiosk.dialog
            rack: window.kiosk.rack
        }
    }
    Component {
        id: devicePage

        DevicePage {
            rack: window.kiosk.rack
        }
    }
    Component {
        id: craftPage

        CraftPage {
            dialog: window.kiosk.dialog
        }
    }
    Component {
        id: keypadPage

        KeypadPage {
            dialog: window.kiosk.dialog
            prompt: window.kiosk.prompt
        }
    }
    Component {
        id: keyboardPage

        KeyboardPage {
            dialog: window.kiosk.dialog
            practice: window.kiosk.practice
            prompt: window.kiosk.prompt
        }
    }
    Component {
        id: comparisonPage

        ComparisonPage {
            comparison: window.kiosk.comparison
            dialog: window.kiosk.dialog
            menu: window.kiosk.menu
        }
    }
    Component {
        id: readingsPage

        ReadingsPage {
            dialog: window.kiosk.dialog
            readings: window.kiosk.readings
        }
    }
    Component {
        id: savedResultPage

        SavedResultPage {
            dialog: window.kiosk.dialog
            result: window.kiosk.savedResult

            onFiberChosen: chosen => window.fiber = chosen
        }
    }
    Component {
        id: picturePage

        PicturePage {
            dialog: window.kiosk.dialog
            picture: window.kiosk.picture
        }
    }
    Component {
        id: scopeTrialPage

        ScopeTrialPage {
            dialog: window.kiosk.dialog
            menu: window.kiosk.menu
            scope: window.kiosk.scope
            trial: window.kiosk.scopeTrial
        }
    }
    Component {
        id: cameraPage

        CameraPage {
            dialog: window.kiosk.dialog
            picture: window.kiosk.picture
            scope: window.kiosk.scope

            onMainChosen: window.kiosk.look.capture()
        }
    }
    Component {
        id: fiberPage

        FiberPage {
            fiber: window.fiber
            result: window.wantedPage === KioskModel.SavedResultPage ? window.kiosk.savedResult : window.kiosk.result

            onMainChosen: window.fiber = -1
        }
    }
}
