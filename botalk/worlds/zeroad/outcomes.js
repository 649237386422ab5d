// The engine silently drops a command that it cannot carry out, and does not report all that the others change.
// So we look before and after each. Nothing here changes the game.
//
// `refuse` gets a command's serial, the player's stock, and whether the entity was busy with other work.
// `touch` gets the id of each entity that a command may have changed.
function watchCommands(refuse, touch) {
    const isUpgrading = id => !!Engine.QueryInterface(id, IID_Upgrade)?.IsUpgrading();
    const isProducing = id => !!Engine.QueryInterface(id, IID_ProductionQueue)?.HasQueuedProduction();
    const queueLength = id => (id && Engine.QueryInterface(id, IID_ProductionQueue)?.GetQueue().length) || 0;
    const inside = id => Engine.QueryInterface(id, IID_GarrisonHolder)?.GetEntities() || [];

    function watch(type, failed, isBusy = () => false) {
        const original = g_Commands[type].original || g_Commands[type];
        g_Commands[type] = function(player, command, data) {
            const before = { ...data.cmpPlayer.GetResourceCounts() };
            const actor = command.entity ?? command.entities?.[0];
            const busy = command.botalk !== undefined && isBusy(actor);
            const queued = queueLength(actor);
            original(player, command, data);
            const after = data.cmpPlayer.GetResourceCounts();
            const paid = Object.keys(before).some(name => before[name] != after[name]);
            data.entities?.forEach(touch);
            if (busy || (command.botalk !== undefined && failed(command, paid, queueLength(actor) > queued)))
                refuse([command.botalk, before, busy]);
        };
        g_Commands[type].original = original;
    }

    const unpaid = (command, paid) => !paid;
    const notQueued = (command, paid, queued) => !queued;
    watch("construct", unpaid);
    watch("barter", unpaid);
    // Some units, technologies and upgrades are free.
    watch("train", notQueued, isUpgrading);
    watch("research", notQueued, isUpgrading);
    watch("upgrade", command => !isUpgrading(command.entities[0]), id => isUpgrading(id) || isProducing(id));
    watch("unload", command => inside(command.garrisonHolder).includes(command.entities[0]));
    watch("unload-all", command => command.garrisonHolders.some(id => inside(id).length));
    watch("set-rallypoint", () => false);
    watch("unset-rallypoint", () => false);
}
