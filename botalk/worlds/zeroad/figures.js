// Reads how a template fights, heals, produces and changes, for figures.py. Nothing here changes the game.
function figureReader() {
    const templates = Engine.QueryInterface(SYSTEM_ENTITY, IID_TemplateManager);
    const words = text => (text?._string ?? (typeof text == "string" ? text : "")).split(/\s+/).filter(Boolean);

    // `data` is what the game's own tooltips show of the template, with the player's bonuses.
    // `needsOf` gives the technologies that a part of it requires.
    function ofEntity(player, raw, data, needsOf) {
        const modified = (path, value) => ApplyValueModificationsToTemplate(path, value, player, raw);
        const civ = QueryPlayerIDInterface(player, IID_Identity).GetCiv();
        const disabled = QueryPlayerIDInterface(player).GetDisabledTemplates();
        const completed = name => name.replaceAll("{civ}", civ).replaceAll("{native}", raw.Identity.Civ);
        const exists = name => !disabled[name] && templates.TemplateExists(name);
        const offers = component => !raw[component] ? [] :
            words(modified(component + "/Entities/_string", words(raw[component].Entities).join(" ")))
                .map(completed).filter(exists);

        const attack = kind => ({
            kind,
            damage: data.attack[kind].Damage || {},
            capture: data.attack[kind].Capture || 0,
            range: data.attack[kind].maxRange,
            min_range: data.attack[kind].minRange,
            interval: data.attack[kind].repeatTime / 1000,
            bonuses: Object.entries(raw.Attack[kind].Bonuses || {}).map(([name, bonus]) =>
                [words(bonus.Classes), modified(`Attack/${kind}/Bonuses/${name}/Multiplier`, +bonus.Multiplier)]),
            cannot_hit: words(raw.Attack[kind].RestrictedClasses),
        });

        return {
            attacks: ["Ranged", "Melee", "Capture"].filter(kind => data.attack?.[kind]).map(attack),
            armour: data.resistance?.Damage,
            healing: data.heal &&
                [data.heal.health, data.heal.interval / 1000, data.heal.range, words(raw.Heal.HealableClasses)],
            garrison_healing: data.garrisonHolder?.buffHeal,
            gatherers: raw.ResourceSupply && +raw.ResourceSupply.MaxGatherers,
            builds: offers("Builder").filter(name => !name.includes("wallset")),
            trains: [...new Set(offers("Trainer").map(name => promoted(player, name)))],
            upgrades: (data.upgrades || [])
                .map((each, index) => [completed(each.entity), each.cost, needsOf(Object.values(raw.Upgrade)[index])])
                .filter(([name]) => exists(name)),
            limit: limit(player, raw.TrainingRestrictions || raw.BuildRestrictions),
            rallies: "RallyPoint" in raw,
        };
    }

    // A rank that needs no experience is skipped: the unit is trained at the next.
    function promoted(player, name) {
        const raw = templates.GetTemplateWithoutValidation(name);
        const skipped = raw.Promotion &&
            ApplyValueModificationsToTemplate("Promotion/RequiredXp", +raw.Promotion.RequiredXp, player, raw) <= 0;
        return skipped ? promoted(player, raw.Promotion.Entity) : name;
    }

    function limits(player) {
        return QueryPlayerIDInterface(player, IID_EntityLimits)?.GetLimits() || {};
    }

    function limit(player, restrictions) {
        const most = limits(player)[restrictions?.Category];
        return most === undefined ? undefined : [restrictions.Category, most, +restrictions.MatchLimit || null];
    }

    // In a technology, a space between classes means "and".
    function ofTechnology(raw) {
        return {
            changes: (raw.modifications || []).filter(each => "multiply" in each || "add" in each).map(each => {
                const patterns = (raw.affects?.length ? raw.affects : [""])
                    .map(common => words(`${common} ${each.affects || ""}`).join("+"));
                return [each.value, patterns.filter(Boolean), each.multiply ?? 1, each.add ?? 0];
            }),
        };
    }

    return { ofEntity, ofTechnology, limits };
}
