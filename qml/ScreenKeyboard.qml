import QtQuick.VirtualKeyboard

InputPanel {}
