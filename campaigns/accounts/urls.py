from django.urls import path

from campaigns.accounts import views

urlpatterns = [
    path("login/", views.SignIn.as_view(), name="login"),
    path("login/<uidb64>/<token>/", views.SetPasswordByLink.as_view(), name="return"),
    path("logout/", views.SignOut.as_view(), name="logout"),
    path("password/", views.ChangePassword.as_view(), name="password"),
    path("signup/", views.sign_up, name="signup"),
    path("welcome/<token>/", views.welcome, name="welcome"),
]
