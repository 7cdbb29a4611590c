from django.urls import reverse

from games.models import Course
from tests.courses import instructor, new_course, signed_in
from tests.rigornomic.scenarios import CAST


def test_a_class_page_leads_to_the_course_s_game(world):
    course = Course.objects.create(name="Law")
    citizen, newcomer = (
        signed_in(course.students.create(person=world.person(name), first_name=name))
        for name in (CAST[0], "Zed")
    )
    assert "Rigornomic" not in newcomer.get("classroom", course.pk).text

    course.rigornomic_games.add(world.game)
    joining = reverse("rigornomic:join", args=[world.game.code])
    assert f'"{joining}">Join' in newcomer.get("classroom", course.pk).text
    assert f'"{world.game.get_absolute_url()}">Go to' in citizen.get("classroom", course.pk).text


def test_an_instructor_can_tell_two_students_of_one_name_apart(world):
    course = new_course(teacher := instructor("Ida"))
    course.rigornomic_games.add(world.game)
    for name, number in zip(CAST, ("1003", "1004"), strict=False):
        course.students.create(person=world.person(name), first_name="Sam", student_id=number)
    page = teacher.get("rigornomic:participation", course.pk).text
    assert "Sam (1003)" in page
    assert "Sam (1004)" in page
