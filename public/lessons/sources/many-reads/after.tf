resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
  tags       = { Team = "platform" }
}

data "aws_ssm_parameter" "setting" {
  count      = 100
  name       = "/settings/${count.index}"
  depends_on = [aws_vpc.main]
}
