"""The entries of a template's record that tell how it fights, heals, produces and changes."""

from collections.abc import Mapping, Sequence

from botalk.runtime.values.kinds import FrozenList, FrozenRecord, Key, Value
from botalk.worlds.rts.figures import DAMAGE_TYPES, Attack, Change, Healing, Limit, Upgrade
from botalk.worlds.rts.model import RESOURCES, Template


def amounts(by_name: Mapping[str, float], names: Sequence[str] = RESOURCES) -> FrozenRecord:
    return FrozenRecord({name: by_name.get(name, 0) for name in names})


def figure_entries(template: Template) -> dict[Key, Value]:
    return {
        "Gatherers": template.gatherers,
        "Holds": FrozenList(template.holds if template.capacity else ()),
        "GarrisonHealing": template.garrison_healing,
        "Attacks": FrozenList(map(_attack, template.attacks)),
        "Armour": amounts(template.armour, DAMAGE_TYPES),
        "Healing": template.healing and _healing(template.healing),
        "Builds": FrozenList(template.builds),
        "Trains": FrozenList(template.trains),
        "Researches": FrozenList(template.researches),
        "Upgrades": FrozenList(map(_upgrade, template.upgrades)),
        "Limit": template.limit and _limit(template.limit),
        "Changes": FrozenList(map(_change, template.changes)),
    }


def _attack(attack: Attack) -> FrozenRecord:
    return FrozenRecord(
        {
            "Kind": attack.kind,
            "Damage": amounts(attack.damage, DAMAGE_TYPES),
            "Capture": attack.capture,
            "Range": attack.range,
            "MinRange": attack.min_range,
            "Interval": attack.interval,
            "Bonuses": FrozenList(
                FrozenRecord({"Against": FrozenList(bonus.against), "Multiplier": bonus.multiplier})
                for bonus in attack.bonuses
            ),
            "CannotHit": FrozenList(attack.cannot_hit),
        }
    )


def _healing(healing: Healing) -> FrozenRecord:
    return FrozenRecord(
        {
            "Hitpoints": healing.hitpoints,
            "Interval": healing.interval,
            "Range": healing.range,
            "Heals": FrozenList(healing.heals),
        }
    )


def _upgrade(upgrade: Upgrade) -> FrozenRecord:
    return FrozenRecord(
        {"Type": upgrade.type, "Cost": amounts(upgrade.cost), "Time": upgrade.time, "Phase": upgrade.phase}
    )


def _limit(limit: Limit) -> FrozenRecord:
    return FrozenRecord({"Category": limit.category, "AtOnce": limit.at_once, "PerMatch": limit.per_match})


def _change(change: Change) -> FrozenRecord:
    return FrozenRecord(
        {
            "Figure": change.figure,
            "Affects": FrozenList(change.affects),
            "Multiplier": change.multiplier,
            "Addend": change.addend,
        }
    )
