#include "imaging/grade/limits.h"

namespace ferrule::imaging {
namespace {

/// A size may be wrong by this much, which is about the grader's median error on drawn flaws.
constexpr float sizeDoubtUm = 0.3F;
/// The size of a large flaw may be wrong by this share, where that is more than `sizeDoubtUm`.
constexpr float sizeDoubtShare = 0.03F;
/// A flaw may lie this much nearer to a zone than measured, again about the median error on drawn flaws.
constexpr float placeDoubtUm = 0.4F;

bool touches(const Flaw& flaw, const Zone& zone) {
    return flaw.nearestUm < zone.outerRadius.value && flaw.farthestUm > zone.innerRadius.value;
}

/// A crack fails by itself, and needs no limit.
bool isLimitedIn(const Flaw& flaw, const Zone& zone) {
    return touches(flaw, zone) && !flaw.isCrack() && !(flaw.isFixed && zone.allowsPits);
}

PixelPoint pixelOf(cv::Point2f um, const Outline& outline) {
    const auto pixel = outline.toPixel(um);
    return {pixel.x, pixel.y};
}

Finding findingOf(const Flaw& flaw, const Zone& zone, const Outline& outline) {
    Finding finding{
        flaw.kind, zone.name, {std::round(flaw.sizeUm * 10.0) / 10}, pixelOf(flaw.center, outline)};
    finding.nature = flaw.nature;
    for (const auto point : flaw.path) {
        finding.path.push_back(pixelOf(point, outline));
    }
    return finding;
}

/// Marks those of one kind in one zone that break its limit.
void applyLimit(const Limit& limit, std::vector<Finding*> findings, Reason reason,
                std::vector<Reason>& breaches) {
    std::erase_if(findings, [&](const Finding* finding) { return finding->size < limit.anyUnder; });
    const auto count = static_cast<int>(findings.size());
    const bool tooMany = limit.count && count > *limit.count;
    bool alreadyNamed = true;
    for (auto* finding : findings) {
        if (finding->size > limit.noneOver && finding->size > reason.size) {
            reason.size = finding->size;
            alreadyNamed = finding->fails;
        }
        finding->fails = finding->fails || tooMany || finding->size > limit.noneOver;
    }
    if (reason.size.value > 0 && !alreadyNamed) {
        reason.cause = Cause::TooLarge;
        breaches.push_back(reason);
    } else if (reason.size.value == 0 && tooMany) {
        reason.cause = Cause::TooMany;
        reason.count = count;
        reason.allowed = *limit.count;
        breaches.push_back(reason);
    }
}

/// No limit allows a crack in the glass. Two in one zone are one reason.
void failCrack(Finding& finding, std::vector<Reason>& breaches) {
    finding.fails = true;
    if (std::ranges::find(breaches, finding.zone, &Reason::zone) == breaches.end()) {
        breaches.push_back({.cause = Cause::Crack, .zone = finding.zone});
    }
}

Judgement judgeExactly(const std::vector<Flaw>& flaws, const std::vector<Zone>& zones,
                       const Outline& outline) {
    Judgement judgement;
    std::vector<const Flaw*> graded;
    for (const auto& flaw : flaws) {
        const auto innermost =
            std::ranges::find_if(zones, [&](const Zone& zone) { return touches(flaw, zone); });
        if (innermost != zones.end()) {
            graded.push_back(&flaw);
            judgement.findings.push_back(findingOf(flaw, *innermost, outline));
            if (flaw.isCrack()) {
                failCrack(judgement.findings.back(), judgement.breaches);
            }
        }
    }
    for (const auto& zone : zones) {
        for (const auto kind : {FindingKind::Defect, FindingKind::Scratch}) {
            std::vector<Finding*> inZone;
            for (std::size_t index = 0; index < graded.size(); ++index) {
                if (graded[index]->kind == kind && isLimitedIn(*graded[index], zone)) {
                    inZone.push_back(&judgement.findings[index]);
                }
            }
            applyLimit(kind == FindingKind::Defect ? zone.defects : zone.scratches, inZone,
                       {.kind = kind, .zone = zone.name}, judgement.breaches);
        }
    }
    std::ranges::stable_sort(judgement.findings, std::greater{}, [](const Finding& finding) {
        return std::pair(finding.fails, finding.size.value);
    });
    return judgement;
}

/// The flaws as large and as far-reaching as they may be (`side` 1), or as small (-1).
std::vector<Flaw> shifted(std::vector<Flaw> flaws, float side) {
    for (auto& flaw : flaws) {
        flaw.sizeUm += side * std::max(sizeDoubtUm, sizeDoubtShare * flaw.sizeUm);
        const float reach = side * placeDoubtUm;
        flaw.nearestUm -= reach;
        flaw.farthestUm += reach;
    }
    return flaws;
}

} // namespace

Judgement judge(const std::vector<Flaw>& flaws, const std::vector<Zone>& zones, const Outline& outline) {
    // The harsh judgement decides, but reports the sizes as they were measured. What only it fails is a close
    // call.
    auto harsh = judgeExactly(shifted(flaws, 1), zones, outline);
    const auto lenient = judgeExactly(shifted(flaws, -1), zones, outline);
    for (auto& finding : harsh.findings) {
        const auto flaw = std::ranges::find_if(flaws, [&](const Flaw& it) {
            return pixelOf(it.center, outline) == finding.center && it.kind == finding.kind;
        });
        const auto measured = findingOf(*flaw, {}, outline).size;
        for (auto& breach : harsh.breaches) {
            if (breach.size == finding.size && breach.kind == finding.kind) {
                breach.size = measured;
            }
        }
        finding.size = measured;
        finding.closeCall = finding.fails && std::ranges::none_of(lenient.findings, [&](const Finding& it) {
                                return it.center == finding.center && it.fails;
                            });
    }
    for (auto& breach : harsh.breaches) {
        breach.closeCall = lenient.breaches.empty();
    }
    return harsh;
}

} // namespace ferrule::imaging
