#include <QtQuickTest/quicktest.h>

int main(int count, char** words) {
    return quick_test_main(count, words, "components", nullptr);
}
