resource "terraform_data" "a" {
  input            = "token"
  triggers_replace = "v2"

  lifecycle {
    create_before_destroy = true
  }
}

resource "terraform_data" "b" {
  triggers_replace = terraform_data.a.output
}
