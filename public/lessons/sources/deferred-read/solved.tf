resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
  tags       = { Team = "platform" }
}

data "aws_region" "current" {}

resource "aws_cloudwatch_log_group" "flow" {
  name = "/flow/${data.aws_region.current.region}"
}
