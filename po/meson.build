lesson_keywords = []
foreach key : ['Title', 'Text', 'Question', 'Choice', 'Answer', 'Hint', 'Explanation']
  lesson_keywords += '--keyword=' + key
endforeach

i18n.gettext(meson.project_name(), preset: 'glib', args: lesson_keywords)
