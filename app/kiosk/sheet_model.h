#pragma once

#include "app/kiosk/result_model.h"

namespace ferrule::kiosk {

/// The sheet that lies over the loop, if there is one.
class SheetModel : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Part of KioskModel")

    /// A kind's name; empty while the loop is in view.
    Q_PROPERTY(QString kind MEMBER kind_ NOTIFY changed)
    Q_PROPERTY(QString title MEMBER title_ NOTIFY changed)
    Q_PROPERTY(QString hint MEMBER hint_ NOTIFY changed)
    /// Each with `title`, `detail`, `mark` and `acts`.
    Q_PROPERTY(QVariantList rows MEMBER rows_ NOTIFY changed)
    /// Each with `caption`, `mark` and `image`.
    Q_PROPERTY(QVariantList pictures MEMBER pictures_ NOTIFY changed)
    Q_PROPERTY(QString mainText MEMBER mainText_ NOTIFY changed)
    Q_PROPERTY(bool mainEnabled MEMBER mainEnabled_ NOTIFY changed)
    Q_PROPERTY(QString otherText MEMBER otherText_ NOTIFY changed)
    Q_PROPERTY(bool canGoBack MEMBER canGoBack_ NOTIFY changed)
    Q_PROPERTY(bool live MEMBER live_ NOTIFY changed)
    Q_PROPERTY(bool captures MEMBER captures_ NOTIFY changed)
    Q_PROPERTY(ferrule::kiosk::ResultModel* result READ result CONSTANT)
    /// What was typed so far, or as many dots.
    Q_PROPERTY(QString draft READ draft NOTIFY draftChanged)

public:
    explicit SheetModel(Backend& backend);

    [[nodiscard]] ResultModel* result() { return &result_; }
    [[nodiscard]] QString draft() const;
    [[nodiscard]] bool takesText() const { return top_.sheet && top_.sheet->onText; }

    /// "menu", "more", "undo", "search", "tests", "ports", "rework", "lessons" or "aim".
    Q_INVOKABLE void open(const QString& name);
    /// While no job is open.
    Q_INVOKABLE void makeJob();
    /// While no job is open, to get one.
    Q_INVOKABLE void openSync();
    /// `topRow` is the first that is in view, and will be again when the user comes back.
    Q_INVOKABLE void choose(int row, int topRow);
    [[nodiscard]] Q_INVOKABLE int topRow() const { return topRows_.value(top_.page); }
    Q_INVOKABLE void pressMain();
    Q_INVOKABLE void pressOther();
    Q_INVOKABLE void back();

    Q_INVOKABLE void type(const QString& text);
    Q_INVOKABLE void erase();
    Q_INVOKABLE void submit();
    void endText(const QString& label);
    void endWithScan(const drivers::Scan& scan);

signals:
    void changed();
    void turned(); ///< To another sheet.
    void draftChanged();
    void typing();

private:
    void show(const ShownSheet& shown);
    void touch(std::function<sheets::Action(const sheets::Sheet&)> actionOf);
    void setDraft(const QString& text);

    Backend& backend_;
    sheets::Shown top_;
    QString kind_;
    QString title_;
    QString hint_;
    QVariantList rows_;
    QVariantList pictures_;
    QString mainText_;
    bool mainEnabled_ = false;
    QString otherText_;
    bool canGoBack_ = false;
    bool live_ = false;
    bool captures_ = false;
    ResultModel result_;
    QString draft_;
    QMap<int, int> topRows_;
};

} // namespace ferrule::kiosk
