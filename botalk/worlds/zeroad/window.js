// Tells Python when to ask for the next step, and the game's interface how much time that step is to play.
//
// The game draws its frames by itself, but its clock moves only in a step. Nothing here changes the game.
function install(turnSeconds, smooth) {
    const system = iid => Engine.QueryInterface(SYSTEM_ENTITY, iid);
    const ai = system(IID_AIInterface);
    const gui = system(IID_GuiInterface);
    const report = ai.GetFullRepresentation;

    let hurried = false;
    let reported = system(IID_Timer).GetTime();
    // From the speed menu.
    let speed = 1;
    // When the latest frame began, and the latest that had a step. The mod's with_botalk.js tells of each.
    let frame, stepped;

    const stepsEveryFrame = () => smooth && !hurried && stepped !== undefined;

    gui.ScriptCall = function(player, name, argument) {
        if (name != "Botalk")
            return Object.getPrototypeOf(gui).ScriptCall.call(gui, player, name, argument);
        speed = argument;
        frame = Date.now();
        return stepsEveryFrame() ? Math.min(turnSeconds, Math.max(0, frame - stepped) / 1000 * speed) : turnSeconds;
    };

    ai.GetFullRepresentation = function() {
        stepped = frame;
        // A step plays no turn while the game is paused, or if it is too short to reach the next.
        const time = system(IID_Timer).GetTime();
        const played = time != reported;
        reported = time;
        return {
            report: played ? report.call(ai) : null,
            interval: hurried && played || stepsEveryFrame() ? 0 : turnSeconds / speed,
        };
    };

    botalk.hurry = wanted => { hurried = wanted; };
}
