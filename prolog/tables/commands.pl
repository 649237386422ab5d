:- encoding(utf8).
:- module(table_commands, [command/7, builtin/4, waiting_command/1, late_addition/1, message_type/4, order_option/3,
                           mark_shape/4, mark_colour/1, name_label/2]).

/** <module> The built-in commands, one row each

The checks, the passes, the editor and the manual all read this table. To add a command, add its row here
and its function, marked `@builtin`, to a file of botalk/runtime/builtins/.

    Group       its section in docs/commands.md
    Takes       Label-Kind for each argument, in order; infer/kinds.pl describes the kinds
    Gives       the kind of its result, or `argument` for that of its first argument
    Purity      pure            the result depends on the arguments alone
                reads(world)    or on the world and the society; reads(mind): or on the agent's own state
                impure          it changes something, or ends the clause
    Call        plain(F)        the runtime's function F gets the arguments; agent(F): the agent, then those
                world(F)        F gets the agent, the command's name, its labelled arguments and its options
                attribute(A)    an attribute of the agent
                assertion(F)    as plain(F), with a first argument that keeps the values that decided it
                goal(F)         F gets the agent unless it waits, the goal, and its arguments; F_at gets a receiver too
                message         see message_type/4
                mark            see mark_shape/4
                spawner         a function that each module makes, since it names the modules that it may spawn
*/

%!  command(?Name, ?Group, ?Takes, ?Gives, ?Purity, ?Call, ?Help)
command('Log', output, ['Message'-any], null, impure, agent(log), "Writes a value to the log.").
command('Speak', output, ['Message'-any], null, impure, agent(speak), "Says a value aloud.").

command('Trigger', mind, ['PlanName'-string/plan], null, impure, agent(trigger), "Marks a plan, or every plan of a goal, as triggered, and runs its OnTrigger.").
command('DeTrigger', mind, ['PlanName'-string/plan/record], null, impure, agent(detrigger), "Clears a plan's mark, and drops its waiting run or queue; drops the intentions of that goal, or the one given.").
command('IsAlreadyTriggered', mind, ['PlanName'-string/plan/record], boolean, reads(mind), agent(is_triggered), "Whether a plan is triggered or waiting, or an intention is waiting or yet to start.").
command('ClearMind', mind, [], null, impure, agent(clear_mind), "Detriggers every plan, and drops every intention.").
command('Suspend', mind, ['PlanName'-string/plan/record], null, impure, agent(suspend), "Holds the plans and intentions of a name, or one intention, until Resume: they are not checked, started, stopped or resumed.").
command('Resume', mind, ['PlanName'-string/plan/record], null, impure, agent(resume), "Undoes every Suspend of that name or intention.").
command('Intentions', mind, [], list(record), reads(mind), agent(intentions), "A record of Id, Goal, Plans and Suspended for each run under way and each intention not yet started, in the order that they act.").
command('Activate', mind, ['PerceptionName'-string], null, impure, agent(activate), "Starts a perception.").
command('Deactivate', mind, ['PerceptionName'-string], null, impure, agent(deactivate), "Stops a perception.").
command('IsActive', mind, ['PerceptionName'-string], boolean, reads(mind), agent(is_active), "Whether a perception is active.").
command('FindPlan', mind, ['Operators'-list(belief)/record, 'Goal'-list(any)/record], list(record)/null, reads(mind), agent(find_plan), "A list of steps that lead from this agent's beliefs to the goal, or null if the search finds none.").

% Their options are the goal and, for another agent's, the receiver. Their labels are the parameters of its plans.
command('Achieve', goals, [], any, impure, goal(achieve_goal), "Pursues a goal as a part of this run, trying its plans in turn, and gives the result; fails if none achieves it.").
command('Attempt', goals, [], boolean, impure, goal(attempt_goal), "Pursues a goal as Achieve does, and gives whether it was achieved, in place of failing.").
command('Intend', goals, [], record/null, impure, goal(intend), "Starts an intention, a run of its own that pursues a goal, and gives its record of Id, Goal, Done, Result and Error; null if another agent is to pursue it.").

% Its label depends on the message's type.
command('SendMessage', message, [], null, impure, message, "Sends a message, which arrives in the next turn.").

% Its labels depend on the mark's shape.
command('Draw', marks, [], null, impure, mark, "Marks the map of a report. With no report or trace, it does nothing.").

command('MyId', society, [], number, reads(world), attribute(id), "This agent's id.").
command('Agents', society, ['Module'-string], list(number), reads(world), agent(agents), "The ids of the living agents that run or use a module, ascending.").
command('Sender', society, [], number, reads(mind), attribute(sender), "In a handler, the belief's source; in a spawned agent's Init, its parent; else whose Achieve asked for this run, or this agent's id.").
command('Spawn', society, ['Module'-string], null, impure, spawner, "Starts an agent of a module in the next turn; this agent is then told a belief Spawned, with the child's id as its key.").
command('Die', society, [], null, impure, agent(die), "Makes this agent dead from the next turn.").
command('Stop', society, [], null, impure, agent(stop), "Ends the simulation after this turn.").

command('Fail', failing, ['Message'-any], null, impure, plain(fail), "Ends the clause with a failure: a fault after which a goal that was called tries its next plan.").
command('Assert', failing, ['Condition'-any, 'Message'-any], null, impure, assertion(assert_that), "Ends the clause with a fault unless the condition holds.").

command('Abs', numbers, ['X'-number], number, pure, plain(absolute), "X without its sign.").
command('Floor', numbers, ['X'-number], number, pure, plain(floor), "X rounded down.").
command('Ceil', numbers, ['X'-number], number, pure, plain(ceil), "X rounded up.").
command('Round', numbers, ['X'-number], number, pure, plain(round_half_up), "The whole number nearest to X; halves go up.").
command('Sqrt', numbers, ['X'-number], number, pure, plain(sqrt), "The square root of X.").
command('Sin', numbers, ['X'-number], number, pure, plain(sin), "The sine of X radians.").
command('Cos', numbers, ['X'-number], number, pure, plain(cos), "The cosine of X radians.").
command('Atan2', numbers, ['Y'-number, 'X'-number], number, pure, plain(atan2), "The angle of the point (X, Y), in radians.").
command('Pow', numbers, ['X'-number, 'Y'-number], number, pure, plain(power), "X to the power of Y.").
command('Exp', numbers, ['X'-number], number, pure, plain(exp), "e to the power of X; a fault if that is too large.").
command('Ln', numbers, ['X'-number], number, pure, plain(ln), "The natural logarithm of X, which must be above 0.").
command('Min', numbers, ['A'-number, 'B'-number], number, pure, plain(smaller), "The smaller of two numbers.").
command('Max', numbers, ['A'-number, 'B'-number], number, pure, plain(larger), "The larger of two numbers.").
command('Distance', numbers, ['A'-record/belief/null, 'B'-record/belief/null], number/null, pure, plain(distance), "The distance between two positions or entities; null if one has no position.").
command('Toward', numbers, ['From'-record/belief/null, 'To'-record/belief/null, 'Metres'-number], record/null, pure, plain(toward), "The position that far from From on the line through To, or away from To if it is negative. From's place if the two are at one place; null if one has no position.").

command('Random', chance, [], number, impure, agent(random), "A number from this agent's own random stream: at least 0, and less than 1.").
command('RandomInt', chance, ['Low'-number, 'High'-number], number, impure, agent(random_int), "A random whole number from Low to High, both included.").

command('Append', data, ['List'-list(any), 'Item'-any], null, impure, plain(append), "Adds an item to the end of a list.").
command('Remove', data, ['From'-list(any)/record/belief, 'At'-number/string/null], any, impure, plain(remove), "Removes an item by index or an entry by key, and gives it, or null.").
command('Contains', data, ['In'-list(any)/record/belief/string/null, 'Item'-any], boolean, pure, plain(contains), "Whether a list has the item, a record the key, or a string the substring.").
command('Copy', data, ['Value'-any], argument, pure, plain(copy), "A deep copy that can be changed.").
command('Sort', data, ['List'-list(any)], list(number/string), pure, plain(sort), "A new list of the same numbers or strings, ascending.").
command('SortBy', data, ['List'-list(any), 'Entry'-string/number], argument, pure, plain(sort_by), "A new list of the same items, ascending by one entry; ties keep their order.").
command('Reverse', data, ['List'-list(any)], argument, pure, plain(reverse), "A new list of the same items, last first.").
command('Split', data, ['Text'-string, 'Separator'-string], list(string), pure, plain(split), "The parts of a text between its separators; its characters if the separator is empty.").
command('Join', data, ['List'-list(any), 'Separator'-string], string, pure, plain(join_items), "The items as text, with the separator between them.").
command('Slice', data, ['Of'-list(any)/string, 'From'-number, 'To'-number], argument, pure, plain(slice_of), "A new list or string, from index From up to but not including To. Both are whole numbers, and are kept between 0 and the length.").
command('Sum', data, ['List'-list(any)], number, pure, plain(sum_of), "The sum of a list of numbers; 0 if it is empty.").
command('TypeOf', data, ['Value'-any], string, pure, plain(type_of), "The kind of a value: 'number', 'string', 'boolean', 'null', 'list', 'record', 'belief' or 'plan'.").
command('Number', data, ['Text'-string], number/null, pure, plain(number), "The number that a text spells, or null.").
command('Fixed', data, ['X'-number, 'Digits'-number], string, pure, plain(fixed), "X as text, with that many digits after the point.").

command('Look', senses, ['Id'-number], entity, reads(world), world(sense), "That entity if it is in sight, else null.").
command('Nearby', senses, ['Class'-string, 'Range'-number], list(entity), reads(world), world(sense), "The other entities of a class, whoever owns them, that are in sight and within the range, nearest first.").
command('EventsSince', senses, ['Turn'-number], list(event), reads(world), world(sense), "This agent's events of every turn after that one, oldest first. Those of the last 300 turns are kept.").
command('Template', senses, ['Type'-string], template, reads(world), world(sense), "The figures of a type of unit or building, or of a technology, with the player's bonuses; null if there is no such type.").
command('Price', senses, ['Id'-number, 'Type'-string, 'Count'-number], price, reads(world), world(sense), "What that building of the player's takes for a batch of units, or for a technology; null if it does not make the type.").
command('CanBuild', senses, ['Type'-string, 'X'-number, 'Z'-number], boolean/null, reads(world), world(sense), "Whether a building can be placed there; false on unexplored ground.").
command('Passable', senses, ['By'-string, 'Place'-record/belief/null], boolean/null, reads(world), world(sense), "Whether the terrain at a position or an entity can be crossed by 'land' or by 'ship'; null if it is unexplored.").
command('Joined', senses, ['By'-string, 'From'-record/belief/null, 'To'-record/belief/null], boolean/null, reads(world), world(sense), "Whether explored ground joins two places, by 'land' or by 'ship'; false if no way can exist, and null if one may yet be found.").
command('Territory', senses, ['Place'-record/belief/null], number/null, reads(world), world(sense), "The id of the player whose territory a place is; 0 if it is nobody's, and null if it is unexplored.").

command('WalkTo', orders, ['X'-number, 'Z'-number], any, impure, world(order), "Walks to a place.").
command('AttackWalk', orders, ['X'-number, 'Z'-number], any, impure, world(order), "Walks to a place, and fights the enemies on the way.").
command('Construct', orders, ['Type'-string, 'X'-number, 'Z'-number, 'Angle'-number], any, impure, world(order), "Lays a foundation and builds it. The angle is in radians; a dock turns to the water by itself.").
command('Repair', orders, ['Id'-number], any, impure, world(order), "Builds a foundation, or repairs a building, siege engine or ship.").
command('Gather', orders, ['Id'-number], any, impure, world(order), "Gathers from a supply, or collects a treasure.").
command('ReturnResource', orders, ['Id'-number], any, impure, world(order), "Carries what the unit holds to a drop site.").
command('Garrison', orders, ['Id'-number], any, impure, world(order), "Goes inside a building, or boards a ship.").
command('Attack', orders, ['Id'-number], any, impure, world(order), "Attacks an entity.").
command('Capture', orders, ['Id'-number], any, impure, world(order), "Takes capture points from a building, until it changes hands.").
command('Heal', orders, ['Id'-number], any, impure, world(order), "Heals a unit of the player or of an ally.").
command('Halt', orders, [], any, impure, world(order), "Drops every order.").
command('ChangeStance', orders, ['Stance'-string], any, impure, world(order), "Sets how a unit answers an enemy on its own: 'violent', 'aggressive', 'defensive', 'passive' or 'standground'.").
command('Formation', orders, ['Name'-string, 'Ids'-list(number)], any, impure, world(order), "Puts units in a formation: 'box', 'column_closed', 'column_open', 'line_closed', 'line_open' or 'battle_line'; 'none' ends it.").
command('Train', orders, ['Type'-string, 'Count'-number], any, impure, world(order), "Adds a batch of 1 to 100 units to the building's queue.").
command('Research', orders, ['Type'-string], any, impure, world(order), "Adds a technology to the building's queue.").
command('Upgrade', orders, ['Type'-string], any, impure, world(order), "Turns the entity into another type, one of its template's Upgrades.").
command('SetRallyPoint', orders, ['X'-number, 'Z'-number], any, impure, world(order), "Sets the place that units walk to when they leave the building. Queued adds one more.").
command('UnsetRallyPoint', orders, [], any, impure, world(order), "Removes the building's rally points.").
command('Barter', orders, ['Sell'-string, 'Buy'-string, 'Amount'-number], any, impure, world(order), "Sells 100 or 500 of one resource for another. Any agent may, if the player has a market.").
command('Unload', orders, ['Id'-number], any, impure, world(order), "Lets one garrisoned unit out. A unit may give its own id.").
command('UnloadAll', orders, [], any, impure, world(order), "Lets every garrisoned unit out.").

%!  builtin(?Name, ?Group, ?Labels, ?Help)
%   A command as its callers see it.
builtin(Name, Group, Labels, Help) :-
    command(Name, Group, Takes, _, _, _, Help),
    pairs_keys(Takes, Labels).

%!  waiting_command(?Name)
waiting_command('Achieve').
waiting_command('Attempt').

%!  late_addition(?Name)
%   Release 0.1 lacked it, so a program may well have a command of its own by that name.
late_addition(Name) :- member(Name, ['Capture', 'Heal', 'Upgrade', 'SetRallyPoint', 'UnsetRallyPoint', 'Barter']).
late_addition(Name) :- member(Name, ['Passable', 'Joined', 'Territory']).
late_addition(Name) :-
    member(Name, ['Achieve', 'Attempt', 'Intend', 'Suspend', 'Resume', 'Intentions',
                  'Exp', 'Ln', 'Toward', 'TypeOf', 'Sum', 'Join', 'Slice', 'Draw', 'Price', 'EventsSince']).

%!  message_type(?Type, ?Takes, ?Function, ?Help)
%   Function gets the agent, the receiver and the content. A `reference` names beliefs, held or not.
message_type('Tell', 'Belief'-belief, tell, "The receiver stores the belief.").
message_type('Forget', 'Belief'-reference, send_forget, "The receiver removes the belief.").
message_type('Ask', 'Belief'-reference, ask, "The receiver tells the sender what it holds under that name and key.").
message_type('Achieve', 'PlanName'-string/plan, achieve, "The receiver triggers the plan, if it has it.").
message_type('Abandon', 'PlanName'-string/plan, abandon, "The receiver detriggers the plan.").
message_type('TellHow', 'Plan'-plan, tell_how, "The receiver adds the plan.").
message_type('ForgetHow', 'PlanName'-string/plan, forget_how, "The receiver removes the plan.").

%!  mark_shape(?Shape, ?Takes, ?Function, ?Help)
%   Function gets the agent, the colour or null, and the arguments.
mark_shape('Circle', ['X'-number, 'Z'-number, 'Radius'-number], draw_circle, "A circle around a place.").
mark_shape('Line', ['X'-number, 'Z'-number, 'ToX'-number, 'ToZ'-number], draw_line, "A line from one place to another.").
mark_shape('Text', ['X'-number, 'Z'-number, 'Text'-any], draw_text, "A value, written at a place.").

%!  mark_colour(?Colour)
mark_colour(Colour) :- member(Colour, ['Red', 'Orange', 'Yellow', 'Green', 'Blue', 'Purple']).

%!  order_option(?Order, ?Option, ?Help)
order_option(Order, 'Queued', "Joins the end of the unit's queue of orders, in place of emptying it.") :-
    builtin(Order, orders, _, _),
    \+ memberchk(Order, ['Upgrade', 'UnsetRallyPoint', 'Barter']).
order_option(Order, 'Group', "Orders several of the player's entities, whose 'Ids' come first.") :-
    builtin(Order, orders, Labels, _),
    Order \== 'Barter',
    \+ memberchk('Ids', Labels).

%!  name_label(?Label, ?Named)
%   Under these labels, in any command, a bare name that is no variable stands for itself.
name_label('PlanName', plan).
name_label('Plan', plan).
name_label('PerceptionName', perception).
name_label('Module', module).
