from simulation import load, main, plans, simulate

ECHO = plans("+Plan: Echo { *On: A as E *Execute: { !Log[E + ' from ' + E.source]; } }", "Echo")


def test_mail_from_init_waits_a_turn_and_keeps_its_order():
    sender = load(plans("!SendMessage:Tell|(1)[$Belief: A|2] !SendMessage:Tell|([2 / 2])[$Belief: A|1]"))
    timeline = simulate(ECHO, sender, sender).timeline
    assert timeline == [f"2 A|{key}|true|{{}} from {agent}" for agent in (2, 3) for key in (2, 1)]


def test_a_list_of_beliefs_is_told_one_by_one():
    sender = main("+Belief: A|1; +Belief: A|2|false; !SendMessage:Tell|Broadcast[Belief:A + Belief:None];")
    assert simulate(sender, ECHO).texts == ["A|1|true|{} from 1", "A|2|false|{} from 1"]


def test_a_send_that_faults_sends_nothing():
    world = simulate(main("$Belief: A|1; !SendMessage:Tell|([2, 'x'])[A];"), ECHO)
    assert (world.texts, len(world.faults)) == ([], 1)


def test_an_agent_can_write_to_itself_but_broadcast_leaves_it_out():
    source = """+Plan: Echo { *On: A as E *Execute: { !Log[E.key]; } }
    !SendMessage:Tell|Broadcast[$Belief: A|all] !SendMessage:Tell|(!MyId)[$Belief: A|self]"""
    assert simulate(plans(source)).texts == ["self"]


def test_asking_for_a_name_brings_every_key():
    knower = "Agent: K InitBeliefs: { +Belief: A|1; +Belief: A|2; }"
    asker = ECHO.replace("+Plan", "!SendMessage:Ask|(2)[Belief:A] +Plan")
    assert simulate(asker, knower).timeline == ["3 A|1|true|{} from 2", "3 A|2|true|{} from 2"]


def test_sender_is_whose_achieve_came_last():
    server = plans(
        "+Plan: Go { *Repeat: true *VerifyConditions: { !Gamestate:Turn < 4 } *Execute: { !Log[!Sender]; } }"
    )
    client = load(plans("!SendMessage:Achieve|(1)[Go]"))
    assert simulate(server, client, client).timeline == ["2 3", "3 1"]


def test_each_pupil_gets_its_own_copy_of_what_a_plan_captured():
    teacher = main(
        """+Var: L = []; $Plan: P { *Execute: { !Append[L, !Twice[!MyId]]; !Log[L]; } }
        !SendMessage:TellHow|Broadcast[P]; !SendMessage:Achieve|Broadcast[P];""",
        more="InitCommands: { +Command: Twice['X'] { return 2 * X; } }",
    )
    assert simulate(teacher, "Agent: A", "Agent: B").texts == ["[4]", "[6]"]


def test_a_plan_argument_names_the_plan_that_the_agent_has_now():
    teacher = plans("""+Plan: P { *Execute: { !Log['old']; } } +Plan: Teach { *Execute: {
        if (true) { +Plan: P { *Execute: { !Log['new']; } } }
        !SendMessage:TellHow|(2)[P]; !SendMessage:Achieve|(2)[P]; } } !Trigger[Teach]""")
    assert simulate(teacher, "Agent: A").texts == ["new"]


def test_a_dying_agent_can_still_send_but_gets_nothing():
    mortal = plans("""+Plan: Dying {
        *Execute: { !SendMessage:Tell|Broadcast[$Belief: A|(!Agents[T].length)]; } }
        +Plan: H { *On: A *Execute: { !Log['wrong']; } } !SendMessage:Tell|(1)[$Belief: A|Me] !Die""")
    assert simulate(mortal, ECHO).timeline == ["3 A|0|true|{} from 1"]
