// Asks a running 0 A.D. for the names in its templates, which it alone can resolve. Run by game_names.py.
function namesIn(templateNames) {
    const manager = Engine.QueryInterface(SYSTEM_ENTITY, IID_TemplateManager);
    const tokens = list => list?._string?.split(/\s+/) || [];
    const templates = {};
    for (const name of templateNames) {
        const raw = manager.GetTemplateWithoutValidation(name);
        if (!raw?.Identity)
            continue;
        const supplies = [raw.ResourceSupply?.Type, ...Object.keys(raw.ResourceGatherer?.Rates || {})];
        templates[name] = {
            isEntity: "Position" in raw && "Ownership" in raw,
            civ: raw.Identity.Civ,
            classes: GetIdentityClasses(raw.Identity),
            stance: raw.UnitAI?.DefaultStance,
            supplies: supplies.filter(Boolean).map(type => type.split(".")[1]).filter(Boolean),
            builds: [...tokens(raw.Builder?.Entities), ...Object.values(raw.WallSet?.Templates || {})]
                .filter(each => typeof each == "string"),
            makes: [
                ...tokens(raw.Trainer?.Entities),
                raw.Promotion?.Entity,
                raw.Pack?.Entity,
                ...Object.values(raw.Upgrade || {}).map(upgrade => upgrade.Entity),
            ].filter(Boolean),
        };
    }
    return { templates, technologies: TechnologyTemplates.GetNames() };
}
