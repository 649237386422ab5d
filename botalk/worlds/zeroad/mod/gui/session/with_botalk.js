// Sets how much time a step plays; see window.js. By its name, it runs after the game's own scripts.
//
// The engine takes a step's 200 milliseconds for as many seconds. It plays one turn all the same, but at the
// normal rate every arrow would land, and every corpse vanish, before it was drawn.
{
    const STEP_SECONDS = 200;
    let speed = 1;
    let announced = false;

    GameSpeedControl.prototype.onSelectionChange = function() {
        speed = +this.gameSpeed.list_data[this.gameSpeed.selected] || speed;
    };

    // The game's own version looks for the rate in the menu, and so falls back to normal speed.
    const rebuild = GameSpeedControl.prototype.rebuild;
    GameSpeedControl.prototype.rebuild = function() {
        const chosen = speed;
        rebuild.call(this);
        const position = this.gameSpeed.list_data.findIndex(each => +each == chosen);
        if (position != -1)
            this.gameSpeed.selected = position;
    };

    // The game's own version shows the rate beside the time.
    OverlayCounterTypes.prototype.ElapsedTime.prototype.get = () => g_SimState ? timeToString(g_SimState.timeElapsed) : "";

    const tick = onTick;
    onTick = function() {
        if (!announced)
            Engine.WriteJSONFile("moddata/botalk.json", { loaded: true });
        announced = true;
        tick();
        // Botalk puts window.js into the game before it plays the first turn.
        if (GetSimState().timeElapsed)
            Engine.SetSimRate(Engine.GuiInterfaceCall("Botalk", speed) / STEP_SECONDS);
    };
}
