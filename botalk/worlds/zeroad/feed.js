// Makes each /step answer with what changed in that turn, in place of the whole world.
//
// The engine tells its own AI players which entities changed. We listen to that, and poll the few things that
// it leaves out, so that a turn needs no request but the step. Nothing here changes the game.
function install(describe, ground, watchCommands, bots) {
    const everyone = describe.everyone;
    const PLAYERS = [...everyone.keys()].slice(1);
    const TURNS_BETWEEN_STATISTICS = 25;
    const ai = Engine.QueryInterface(SYSTEM_ENTITY, IID_AIInterface);
    const everything = () => Engine.GetEntitiesWithInterface(IID_AIProxy);
    const engineChanges = () => Object.getPrototypeOf(ai).GetRepresentation.call(ai);

    let dirty = new Set(everything());
    let moved = new Map();
    let pending = emptyReport();
    let turns = 0;
    // By entity: a getter and its last value, for what the engine does not report.
    const polled = new Map();
    const owners = new Map();
    // By player: the templates sent to Python, and the research, limits and buildings at that time, which change them.
    const sent = everyone.map(() => new Set());
    const research = [];

    function emptyReport() {
        return { gone: [], renamed: [], attacked: [], trained: [], refused: [] };
    }

    function note(changes) {
        for (const [id, fields] of Object.entries(changes.entities)) {
            if (fields?.position && Object.keys(fields).length == 2)
                moved.set(+id, fields.position);
            else
                dirty.add(+id);
        }
        const events = changes.events;
        for (const event of events.Create)
            dirty.add(event.entity);
        for (const event of events.ValueModification)
            event.entities.forEach(id => dirty.add(id));
        for (const event of events.Destroy)
            pending.gone.push(event.entity);
        for (const event of events.EntityRenamed)
            pending.renamed.push([event.entity, event.newentity]);
        for (const event of events.Attacked)
            pending.attacked.push([event.target, event.attacker]);
        return changes;
    }

    function watch(facts) {
        const id = facts.id;
        const own = bots.includes(facts.owner);
        const supply = Engine.QueryInterface(id, IID_ResourceSupply);
        const gatherer = own && Engine.QueryInterface(id, IID_ResourceGatherer);
        const queue = own && Engine.QueryInterface(id, IID_ProductionQueue);
        const read = facts.upgrading ? () => turns :
            supply ? () => supply.GetCurrentAmount() :
            gatherer ? () => gatherer.GetCarryingStatus()[0]?.amount :
            queue && (() => queue.HasQueuedProduction() && turns);
        if (read)
            polled.set(id, [read, read()]);
        else
            polled.delete(id);
        if (facts.trains) {
            // The engine's own event does not say who trained them.
            const proxy = Engine.QueryInterface(id, IID_AIProxy);
            proxy.OnTrainingFinished = function(message) {
                pending.trained.push([id, message.entities]);
                Object.getPrototypeOf(proxy).OnTrainingFinished.call(proxy, message);
            };
        }
    }

    function send(player, name, into) {
        if (!sent[player].has(name)) {
            const facts = describe.template(player, name);
            if (facts) {
                sent[player].add(name);
                into.push([player, name, facts]);
            }
        }
    }

    function report() {
        const answer = Object.assign(pending, { entities: [], templates: [], players: PLAYERS.map(describe.player) });
        const changedPlayers = new Set();
        for (const id of answer.gone) {
            changedPlayers.add(owners.get(id));
            owners.delete(id);
            polled.delete(id);
        }
        for (const player of PLAYERS) {
            const known = describe.technologiesOf(player);
            const now = JSON.stringify([
                known.GetResearchedTechs().size, ...known.GetQueuedResearch().keys(), describe.limits(player),
                bots.includes(player) && describe.standingTypes(player),
            ]);
            if (now == research[player])
                continue;
            research[player] = now;
            answer.players[player - 1].researched = [...known.GetResearchedTechs()];
            changedPlayers.add(player);
            const names = [...sent[player]];
            sent[player].clear();
            names.forEach(name => send(player, name, answer.templates));
            owners.forEach((owner, id) => owner == player && dirty.add(id));
        }
        polled.forEach(([read, last], id) => read() !== last && dirty.add(id));
        for (const id of dirty) {
            const facts = Engine.QueryInterface(id, IID_AIProxy) && describe.entity(id, bots);
            moved.delete(id);
            if (!facts)
                continue;
            if (owners.get(id) !== facts.owner)
                changedPlayers.add(owners.get(id)).add(facts.owner);
            owners.set(id, facts.owner);
            watch(facts);
            for (const name of [facts.type].concat(facts.builds || [], facts.trains || [], facts.researches || []))
                send(facts.owner, name, answer.templates);
            answer.entities.push(facts);
        }
        for (const player of bots.filter(each => changedPlayers.has(each)))
            answer.players[player - 1].available = [...sent[player]].filter(name => describe.isAvailable(player, name));
        answer.ground = ground.changes([...dirty, ...answer.gone], moved);
        answer.moved = [...moved];
        answer.time = Engine.QueryInterface(SYSTEM_ENTITY, IID_Timer).GetTime();
        if (turns % TURNS_BETWEEN_STATISTICS == 0)
            answer.statistics = PLAYERS.map(describe.statistics);
        dirty = new Set();
        moved = new Map();
        pending = emptyReport();
        return answer;
    }

    const hasAI = PLAYERS.some(player => QueryPlayerIDInterface(player).IsAI());
    if (hasAI) {
        ai.GetRepresentation = () => note(engineChanges());
    } else {
        // With no AI player the engine mutes its change feed, and nobody else reads it.
        for (const muted of ["ChangedEntity", "PushEvent", "OnGlobalEntityRenamed"])
            delete ai[muted];
        ai.OnGlobalValueModification = message => ai.events.ValueModification.push(message);
        everything().forEach(id => Engine.QueryInterface(id, IID_AIProxy).GetRepresentation());
    }
    // An aura, such as a hero's, changes templates with no research.
    const noteModification = hasAI ? Object.getPrototypeOf(ai).OnTemplateModification : () => {};
    ai.OnTemplateModification = function(message) {
        delete research[message.player];
        noteModification.call(ai, message);
    };
    ai.GetFullRepresentation = function() {
        ++turns;
        if (!hasAI)
            note(engineChanges());
        return report();
    };
    watchCommands(refusal => pending.refused.push(refusal), id => dirty.add(id));

    globalThis.botalk = {
        statistics: () => PLAYERS.map(describe.statistics),
        template(player, name) {
            // The other folders hold parts of templates, which the engine cannot load.
            if (name.includes("/") && !/^(units|structures|gaia)\//.test(name))
                return null;
            const facts = describe.template(player, name);
            return facts ? [facts, describe.isAvailable(player, name)] : null;
        },
        // Apart from `template`, so that only a turn that is played changes what later reports hold.
        follow: templates => templates.forEach(([player, name]) => sent[player].add(name)),
    };
    return {
        size: Engine.QueryInterface(SYSTEM_ENTITY, IID_Terrain).GetMapSize(),
        circular: Engine.QueryInterface(SYSTEM_ENTITY, IID_RangeManager).GetLosCircular(),
        map: InitAttributes.map,
        types: Engine.QueryInterface(SYSTEM_ENTITY, IID_TemplateManager).FindAllTemplates(false)
            .concat(Object.keys(TechnologyTemplates.GetAll())),
        // For each player, the first player of its alliance.
        leaders: PLAYERS.map(id => PLAYERS.find(other => other == id || everyone[id].isMutualAlly[other])),
        report: report(),
    };
}
