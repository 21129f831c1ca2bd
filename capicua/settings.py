USE_I18N = True
USE_TZ = True
SECRET_KEY = "no page is served yet"
